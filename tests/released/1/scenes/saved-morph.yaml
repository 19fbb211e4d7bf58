# One picture flows into another (--var source=a.jpg --var target=b.png)
vars: {source: "builtin:scene-1", target: "builtin:scene-2"}
shutter: 180
layers:
  - type: morph
    name: morph
    source: "${source}"
    target: "${target}"
    hold: 1
    scatter: 2
    gather: 2
    leave: {by: direction, angle: 20, stagger: 0.7}
    land: {by: direction, angle: 20, stagger: 0.7}
