# Snow drifting past a lens at dusk, as a loop
version: 2
duration: 12
loop: true
shutter: 220
bloom: {strength: 0.5, radius: 0.5}
rolloff: 0.4
background: {gradient: {0: "#030814", 0.5: "#0a1a34", 0.85: "#1e3a5e", 1: "#38567c"}, angle: -84}
camera: {aperture: 0.03, focus: 2}
layers:
  - &snow
    type: emitter
    name: far
    blend: mix
    count: 60000
    life: 12
    birth: {shape: box, size: [6.5, 3.6, 3]}
    position: [-0.5, 0.7, -1.9]
    velocity: [0.06..0.12, -0.18..-0.11, 0]
    turbulence: {strength: 0.06, size: 0.5}
    size: {range: 0.002..0.008, bias: 4}
    softness: 0.4
    color: "#c8dcff"
    opacity: 0.3..0.8
    opacity_over_life: {0: 0, 0.1: 1, 0.9: 1, 1: 0}
  - &near
    <<: *snow
    name: near
    count: 8000
    birth: {shape: box, size: [3.4, 2.6, 1.6]}
    position: [-0.5, 0.8, 0.2]
    size: {range: 0.003..0.014, bias: 3}
    color: "#eef4ff"
    intensity: 1.3
    opacity: 0.8..1
  - <<: *snow
    name: bokeh
    blend: add
    count: 260
    life: 6
    birth: {shape: box, size: [1.6, 1.3, 0.5]}
    position: [-0.25, 0.4, 1.35]
    size: {range: 0.004..0.009, bias: 1.5}
    color: "#a8c8ff"
    intensity: 2
  - <<: *snow
    name: glints
    blend: add
    count: 1500
    life: 6
    birth: {shape: cloud, size: [2.2, 1.6, 0.8]}
    position: [-0.05, 0.5, -0.1]
    size: {range: 0.001..0.003, bias: 3}
    color: "#e8f0ff"
    intensity: 25
    twinkle: {amount: 1, rate: 2}
  - type: emitter
    name: drift
    count: 400
    life: 4..8
    birth: {shape: box, size: [4, 0.2, 1]}
    position: [-0.8, -0.6, -0.5]
    velocity: [0.15..0.42, 0..0.03, 0]
    turbulence: {strength: 0.04, size: 0.8}
    size: {range: 0.2..0.9, bias: 2}
    aspect: 3
    softness: 1
    color: "#b8d4ff"
    intensity: 0.02
    opacity_over_life: [0, 1, 0]
  - type: emitter
    name: moon
    count: 4
    start: 0
    life: 0.01  # so that it is steady in a loop of any length
    position: [0.16, 0.55, -0.13]
    size: {each: [0.3, 0.6, 1.2, 2.6]}
    softness: 1
    color: {each: ["#fff4e0", "#a8c4e8", "#486c9c", "#1c3458"]}
    intensity: 0.5
