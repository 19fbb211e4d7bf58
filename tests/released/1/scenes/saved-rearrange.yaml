# A picture's own pixels travel to build the next (--var source=a.jpg --var target=b.png)
vars: {source: "builtin:scene-1", target: "builtin:scene-3"}
shutter: 180
layers:
  # A plain cross-fade, which shows only through the cracks that the pixels open as they go.
  - &pictures
    type: morph
    name: backing
    source: "${source}"
    target: "${target}"
    scatter: 0.3
    gather: 3.5
    curl: 0
    leave: {stagger: 0}
    land: {stagger: 0}
  - <<: *pictures
    name: morph
    match: transport
    color_weight: 2
    curl: {strength: 0.05, size: 0.4, octaves: 2}
    land: {by: random, stagger: 0.2}
