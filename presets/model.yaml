# A model gathers from dust, turns in the light, and blows away (--var model=shoe.glb --var up=z)
version: 2
vars: {model: "builtin:knot", up: y, glow: "#ffa040", grains: 1}
duration: 9
samples: 4
bloom: {strength: 0.3, threshold: 1}
rolloff: 0.4
background: {gradient: ["#2b2f3a", "#0a0b10"], radial: true}
camera: {fov: 28, tilt: 14}
lights:
  - {direction: [-0.6, 0.65, 0.55], color: "#fff2e2", intensity: 1.15}
  - {direction: [0.8, 0.35, -0.5], color: "#a8c8ff", intensity: 1.2}
ambient: "#80848f"
volume: {size: 1.2, detail: 0.75, scatter: 0}
layers:
  - type: morph
    name: model
    pictures:
      - {image: none, scatter: 1.4, gather: 2.8}
      - {model: "${model}", up: "${up}", bounds: sphere, hold: 2.6, scatter: 2.2, gather: 1.7}
      - none
    scale: 0.86
    transform: {rotation: [0, "= 30 * time - 140", 0]}
    gloss: 0.5
    grains: ${grains}
    land: {by: direction, angle: 90, stagger: 0.62, ragged: 0.2, detail: 3, fray: 0.05}
    leave: {by: direction, angle: -80, stagger: 0.93, ragged: 0.25, detail: 3, fray: 0.05}
    curl: {strength: 0.17, size: 0.2, depth: 1}
    wind: [0, 0.04, 0]
    burst: 0.1
    diffusion: {range: 0..0.15, bias: 6}
    flight_even: true
    flight_mirror: true
    flight_color: {0.06: "${glow}", 0.13: "#302828", 0.19: "#30282800"}
    flight_glow: {0.04: 7, 0.09: 1.8, 0.15: 0}
    flight_size: [1, 1, 0.55]
    children:
      - name: sparks
        cells: 1500
        life: 0.5..1.5
        radial_speed: 0.02..0.25
        drag: 2
        wind: [0, 0.2, 0]
        turbulence: 0.15
        size: {range: 0.001..0.004, bias: 5}
        color: ${glow}
        intensity: 8
        opacity_over_life: [1, 0.6, 0]
