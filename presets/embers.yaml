# Embers rising from a fire below the frame, as a loop
version: 2
duration: 10
loop: true
shutter: 330
bloom: {strength: 0.6, radius: 0.25}
rolloff: 0.4
whiten: 0.6
background: {gradient: {0: "#020308", 0.5: "#06050c", 0.85: "#180606", 1: "#300a04"}}
camera: {aperture: 0.045}
layers:
  - &embers
    type: emitter
    name: embers
    count: 1200
    life: 2.5..5
    birth: {shape: cloud, size: [1.6, 0.05, 1.1]}
    position: [-0.2, -0.68, 0]
    velocity: [0.02..0.2, 0.2..0.55, 0]
    turbulence: {strength: 0.24, size: 0.3, octaves: 3, evolve: 0.2}
    size: {range: 0.0012..0.006, bias: 4}
    intensity: 30
    color_over_life: {0: "#ffb048", 0.3: "#ff8424", 0.65: "#ff5010", 1: "#c01808"}
    opacity_over_life: {0: 1, 0.6: 0.7, 1: 0}
    twinkle: {amount: 0.8, rate: 4}
  - <<: *embers
    name: ash
    count: 14000
    life: 1.5..4
    size: 0.0004..0.001
    intensity: 7
  - <<: *embers
    name: darts
    count: 80
    life: 1.2..2.4
    birth: {shape: cloud, size: [1.3, 0.05, 0.3]}
    velocity: [0..0.3, 0.35..0.75, 0]
    turbulence: {strength: 0.6, size: 0.2, evolve: 0.3}
    size: {range: 0.0008..0.003, bias: 2}
    intensity: 8
    trail: {length: 0.2, segments: 12}
    twinkle: {amount: 0.4, rate: 4}
  - <<: *embers
    name: bokeh
    count: 45
    birth: {shape: box, size: [1, 0.05, 0.6]}
    position: [-0.1, -0.45, 1]
    velocity: [0..0.08, 0.1..0.25, 0]
    turbulence: {strength: 0.07, size: 0.3}
    size: {range: 0.0015..0.004, bias: 2}
    opacity_over_life: [0, 1, 1, 0.5, 0]
    twinkle: {amount: 0.5, rate: 1.5}
  - type: emitter
    name: smoke
    count: 60000
    life: 4
    birth: {shape: line, size: [0.14, 0, 0.05]}
    position: {each: [[-0.95, -0.7, -0.3], [-0.5, -0.7, -0.4], [-0.12, -0.7, -0.25],
                      [0.2, -0.7, -0.45], [0.6, -0.7, -0.3]]}
    velocity: [0.07, 0.3, 0]
    turbulence: {strength: 0.16, size: 0.45, octaves: 3, evolve: 0.2}
    size: 0.014
    size_over_life: [1, 1.3]
    softness: 1
    intensity: 0.05
    color_over_life: {0: "#ff6414", 0.25: "#c03410", 0.55: "#603430", 1: "#303850"}
    opacity_over_life: {0: 1, 0.5: 0.6, 1: 0}
  - type: emitter
    name: fire
    count: 24
    life: 0.8..2
    birth: {shape: cloud, size: [1.5, 0.05, 0]}
    position: [-0.1, -0.66]
    size: 0.5..1
    softness: 1
    color: "#ff3004..#ff6c18"
    intensity: 0.11
    opacity_over_life: [0, 1, 0]
