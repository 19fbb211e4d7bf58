# A wisp of incense smoke, lit from behind, as a loop
version: 2
vars: {count: 3000000}
seed: 3
duration: 10
loop: true
bloom: {strength: 0.25, threshold: 0.6}
background: {gradient: ["#11141c", "#030406"], radial: true}
lights:
  - {direction: [-0.7, 0.35, -0.6], color: "#e8f0ff", intensity: 1.3}
  - {direction: [0.8, 0.2, 0.3], color: "#ffb070", intensity: 0.7}
ambient: "#283050"
layers:
  - type: emitter
    name: smoke
    blend: volume
    count: ${count}
    density: 0.4
    life: 6
    birth: {shape: ring, size: 0.03, rotation: [90, 0, 0]}
    position: [0, -0.53, 0]
    velocity: [0, 0.18, 0]
    radial_speed: 0.02
    flow: {strength: 0.16, size: 0.2, octaves: 4, roughness: 0.45, evolve: 0.1, drift: [0, 0.17, 0], onset: 1.8}
    anisotropy: 0.35
    shadow: 4
    color_over_life: ["#e8f0ff", "#c0d8f8", "#b0b8f0"]
    opacity_over_life: {0: 0.2, 0.3: 1, 0.7: 0.9, 1: 0}
