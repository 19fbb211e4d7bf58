# A picture's own pixels travel to build the next (--var source=a.jpg --var target=b.png)
vars: {source: "builtin:scene-1", target: "builtin:scene-3"}
shutter: 180
layers:
  - type: morph
    name: morph
    source: "${source}"
    target: "${target}"
    fit: cover
    match: transport
    scatter: 0.3
    gather: 4
    curl: {strength: 0.08, size: 0.4}
    land: {by: noise, stagger: 0.25}
