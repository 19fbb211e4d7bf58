# Two inks mingling in water
version: 2
vars: {count: 1500000, left: "#d81444", right: "#1060d0"}
duration: 8
background: {gradient: ["#faf8f4", "#d9d8da"], radial: true}
lights:
  - {direction: [-0.6, 0.7, 0.45], color: "#fff4e8", intensity: 1.5}
  - {direction: [0.8, 0.1, -0.4], color: "#c0d8ff", intensity: 0.6}
ambient: "#48484e"
layers:
  - &ink
    type: emitter
    name: left
    blend: volume
    count: ${count}
    density: 2
    shadow: 3.5
    start: -2.2..8
    life: 8
    birth: {shape: ring, size: 0.06, rotation: [90, 0, 0]}
    position: [-0.22, 0.56]
    velocity: [0.16, -0.45]
    radial_speed: 0.05
    drag: 0.8
    wind: [0, -0.06, 0]
    flow: {strength: 0.19, size: 0.28, octaves: 4, roughness: 0.55, evolve: 0.06, drift: [0, -0.1, 0], onset: 0.8}
    color: ${left}
    opacity_over_life: {0: 0.25, 0.25: 1, 0.75: 1, 1: 0}
  - {<<: *ink, name: right, position: [0.22, 0.56], velocity: [-0.16, -0.45], color: "${right}"}
