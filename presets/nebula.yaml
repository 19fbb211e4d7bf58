# A slow drift past glowing gas and dark dust
version: 2
vars: {count: 1500000}
duration: 10
bloom: {strength: 0.45, radius: 0.5, threshold: 0.45}
background: "#03030a"
camera: {position: {0: [0, 0, 1.9], 10: [0, 0, 1.7]}, orbit: {0: -9, 10: 9}, least_width: 1.1}
lights:
  - {direction: [0.5, 0.6, -0.6], color: "#ffd0a0", intensity: 2.4}
  - {direction: [-0.8, -0.2, 0.2], color: "#4090ff", intensity: 0.8}
ambient: "#242038"
layers:
  - {type: emitter, name: stars, count: 40000, start: 0, life: 100000, color: "#9fbfff..#ffe0c0", softness: 1,
     birth: {shape: sphere, size: 12, surface: true}, size: {range: 0.004..0.04, bias: 25}, intensity: 2}
  - &gas
    type: emitter
    name: gas
    blend: volume
    count: ${count}
    density: 0.5
    life: 3
    prewarm: true
    birth: {shape: sphere, size: [0.6, 0.25, 0.2], surface: true}
    position: [0, 0, -0.15]
    radial_speed: 0.1
    flow: {strength: 0.16, size: 0.2, octaves: 5, roughness: 0.62, evolve: 0.004}
    light: false
    intensity: 1.8
    color_over_life: ["#ffffff", "#60e0ff", "#3070ff", "#c040c0", "#ff4060"]
    opacity_over_life: [0, 1, 1, 0.8, 0]
  - <<: *gas
    name: dust
    density: 1.3
    shadow: 9
    birth: {shape: ring, size: [1.25, 0.72, 0], inner: 0.9, rotation: [25, 0, 15]}
    position: [0, 0, 0]
    radial_speed: 0.03
    light: true
    intensity: 1
    anisotropy: 0.35
    color_over_life: ["#804028", "#b06840", "#904070"]
