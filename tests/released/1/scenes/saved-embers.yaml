# Embers rising from a fire below the frame, as a loop
duration: 10
loop: true
shutter: 300
bloom: 0.8
rolloff: 0.6
background: {gradient: {0: "#030203", 0.55: "#0e0504", 0.85: "#2e0c04", 1: "#5c1c05"}}
camera: {aperture: 0.035}
layers:
  - &embers
    type: emitter
    name: embers
    count: 2200
    life: 2.5..5
    birth: {shape: cloud, size: [2, 0.05, 1.6]}
    position: [-0.15, -0.68, 0.1]
    velocity: [0..0.14, 0.16..0.42, 0]
    turbulence: {strength: 0.17, size: 0.3, evolve: 0.2}
    size: {range: 0.0012..0.006, bias: 4}
    intensity: 12
    color_over_life: {0: "#ffc870", 0.35: "#ff8426", 0.7: "#f0440e", 1: "#901404"}
    opacity_over_life: {0: 1, 0.6: 0.8, 1: 0}
    twinkle: {amount: 0.7, rate: 4}
  - <<: *embers
    name: ash
    count: 30000
    life: 1.5..4
    size: 0.0004..0.001
    intensity: 5
