# One picture flows into another (--var source=a.jpg --var target=b.png)
version: 2
vars: {source: "builtin:scene-1", target: "builtin:scene-2", grains: 4}
shutter: 180
bloom: {strength: 0.35, radius: 0.14}
whiten: 0.4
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
    leave: {by: direction, angle: 20, stagger: 0.95, ragged: 0.07, detail: 6, fray: 0}
    land: {by: direction, angle: 20, stagger: 0.72, ragged: 0.05, detail: 6, fray: 0}
    wind: [-0.16, 0, 0.04]
    curl: {strength: 0.24, size: 0.32, depth: 1, roughness: 0.5}
    # A cell passes through a line of light into shade before it has moved far, so that a face is
    # never seen to bend. Once it is folded into veils, it has its own colour again.
    flight_color:
      {0.04: "#ffb060", 0.052: "#a02858", 0.07: "#280c38", 0.11: "#180a2c", 0.2: "#603098c0",
       0.32: "#7050c000", 0.72: "#3060e000", 0.85: "#2858e0c0", 0.895: "#0c1848", 0.955: "#102878",
       0.97: "#60c0ff"}
    flight_glow: {0.04: 8, 0.05: 1, 0.1: 0.4, 0.2: 0.9, 0.4: 0.6, 0.7: 0.6, 0.82: 2, 0.88: 0.5, 0.96: 0.6, 0.972: 7}
    flight_opacity: {0.15: 0.14, 0.35: 0.28, 0.7: 0.24, 0.85: 0.05}
    children:
      - &sparks
        name: embers
        cells: 3500
        life: 0.4..1.3
        size: {range: 0.0007..0.004, bias: 7}
        color: "#ffb060"
        intensity: 10
        color_over_life: [white, "#ff80c0", "#a060ff"]
        opacity_over_life: [0, 1, 1, 0.5, 0]
        twinkle: 0.6
        radial_speed: 0..0.2
        drag: 3
        wind: [-0.12, 0.02, 0]
        turbulence: {strength: 0.16, size: 0.3}
      - {<<: *sparks, name: sparks, on: land, cells: 2500, life: 0.2..0.6, color: "#60c0ff", color_over_life: white,
         opacity_over_life: [1, 0.6, 0]}
