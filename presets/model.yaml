# A model gathers from dust, turns in the light, and blows away (--var model=shoe.glb --var up=z)
version: 2
vars: {model: "builtin:knot", up: auto, size: 0.86, glow: "#ffa040", grains: 1}
duration: 9
samples: 4
bloom: {strength: 0.3, threshold: 1}
rolloff: 0.4
background: {gradient: ["#565c6b", "#111319"], radial: true}
camera: {fov: 24, tilt: 12}
lights: # a key, a rim on each side, and a fill
  - {direction: [-0.65, 0.62, 0.45], color: "#fff2e2", intensity: 1.2}
  - {direction: [0.8, 0.35, -0.5], color: "#a8c8ff", intensity: 1.4}
  - {direction: [-0.85, 0.1, -0.5], intensity: 1.2}
  - {direction: [0.8, -0.1, 0.5], intensity: 0.25}
ambient: "#686c78"
volume: {detail: 0.75, scatter: 0}
layers:
  - type: morph
    name: model
    pictures:
      - {image: none, scatter: 1.4, gather: 2.8}
      - {model: "${model}", hold: 2.6, scatter: 2.2, gather: 1.7}
      - none
    up: ${up}
    bounds: turntable
    scale: ${size}
    transform: {rotation: [0, "= 14 * time - 46", 0]}
    gloss: 0.75
    grains: ${grains}
    land: {by: direction, angle: 90, stagger: 0.62, ragged: 0.2, detail: 3, fray: 0.05}
    leave: {by: direction, angle: -80, stagger: 0.93, ragged: 0.25, detail: 3, fray: 0.05}
    curl: {strength: 0.17, size: 0.2, depth: 1}
    wind: [0, 0.04, 0]
    burst: 0.1
    diffusion: {range: 0..0.15, bias: 6}
    flight_even: true
    flight_mirror: true
    flight_color: {0.06: "${glow}", 0.13: "#302828", 0.22: "#e0d8d040"} # ash shows on black too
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
