# A picture's own pixels travel to build the next (--var source=a.jpg --var target=b.png)
version: 2
vars: {source: "builtin:scene-1", target: "builtin:scene-3", grains: 1}
shutter: 180
layers:
  # A dim cross-fade, which shows only through the gaps that the pixels open as they go.
  - &pictures
    type: morph
    name: backing
    source: "${source}"
    target: "${target}"
    fill: blur
    scatter: 0.3
    gather: 3.5
    curl: 0
    leave: {stagger: 0}
    land: {stagger: 0}
    intensity: {1.2: 1, 1.9: 0.55, 4.2: 0.55, 4.8: 1, ease: in-out}
  - <<: *pictures
    name: morph
    intensity: 1
    match: transport
    color_weight: 2
    grains: ${grains}
    land: {by: radius, stagger: 0.55, ragged: 0.1, fray: 0}
