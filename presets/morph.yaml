# One picture flows into another (--var source=a.jpg --var target=b.png)
version: 2
vars: {source: "builtin:scene-1", target: "builtin:scene-2", grains: 4}
shutter: 180
bloom: 0.3
rolloff: 0.5
layers:
  - type: morph
    name: morph
    source: "${source}"
    target: "${target}"
    fill: blur
    hold: 1
    scatter: 2
    gather: 2
    grains: ${grains}
    leave: {by: direction, angle: 20, stagger: 0.95, ragged: 0.08, detail: 4, fray: 0}
    land: {by: direction, angle: 20, stagger: 0.72, ragged: 0.05, detail: 4, fray: 0}
    wind: [-0.1, 0, 0]
    curl: {strength: 0.2, size: 0.3, depth: 1, roughness: 0.5}
    # A cell turns to light before it has moved far, so a face is never seen to bend.
    flight_color:
      {0.05: "#ffb060", 0.09: "#d0405a", 0.15: "#502878e0", 0.36: "#50287800",
       0.72: "#20308000", 0.86: "#203080d0", 0.92: "#2868d0", 0.96: "#60c0ff"}
    flight_glow: {0.04: 6, 0.07: 1.2, 0.15: 0.5, 0.9: 0.5, 0.94: 1, 0.97: 5}
    flight_opacity: 0.3
