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
    gather: 3.5
    color_weight: 2
    curl: {strength: 0.05, size: 0.4, octaves: 2}
    land: {by: random, stagger: 0.2}
