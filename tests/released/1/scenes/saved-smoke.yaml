# A wisp of incense smoke, as a loop
duration: 10
loop: true
shutter: 180
bloom: 0.25
rolloff: 0.9
background: {gradient: ["#0e1118", "#030406"], radial: true}
layers:
  - type: emitter
    name: smoke
    count: 3000000
    life: 5
    birth: {shape: ring, size: 0.06, inner: 0.96, rotation: [90, 0, 0]}
    position: [0, -0.53, 0]
    velocity: [0, 0.19, 0]
    radial_speed: 0.014
    turbulence: {strength: 0.13, size: 0.2, octaves: 3, roughness: 0.6, evolve: 0.1}
    size: 0.001
    size_over_life: [1, 1.3, 2]
    intensity: 0.06
    color_over_life: ["#e8f0ff", "#9cc0ff", "#b090ff"]
    opacity_over_life: {0: 0.15, 0.3: 1, 0.7: 0.7, 1: 0}
