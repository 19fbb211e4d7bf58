# Snow drifting past a lens at dusk, as a loop
duration: 12
loop: true
shutter: 180
background: {gradient: ["#0a1226", "#1d3152", "#4a6488"]}
camera: {aperture: 0.022, focus: 2}
layers:
  - &snow
    type: emitter
    name: far
    blend: mix
    count: 60000
    life: 12
    birth: {shape: box, size: [6.5, 3.6, 3]}
    position: [-0.3, 0.7, -2.2]
    velocity: [0.03..0.07, -0.16..-0.1, 0]
    turbulence: {strength: 0.035, size: 0.5}
    size: {range: 0.002..0.006, bias: 3}
    color: "#dce8ff"
    opacity: 0.3..0.8
    opacity_over_life: {0: 0, 0.1: 1, 0.9: 1, 1: 0}
  - <<: *snow
    name: near
    count: 7000
    birth: {shape: box, size: [3, 2.6, 2.3]}
    position: [-0.3, 0.8, 0.45]
    size: {range: 0.003..0.01, bias: 2.5}
    color: white
    opacity: 0.8..1
