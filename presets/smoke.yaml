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
    count: 2000000
    life: 5
    birth: {shape: ring, size: 0.035, inner: 0.9, rotation: [90, 0, 0]}
    position: [0, -0.53, 0]
    velocity: [0, 0.2, 0]
    radial_speed: 0.008
    turbulence: {strength: 0.085, size: 0.22, octaves: 3, roughness: 0.65, evolve: 0.15}
    size: 0.001
    size_over_life: [1, 1.3, 2]
    intensity: 0.035
    color_over_life: ["#e8f0ff", "#9cc0ff", "#b090ff"]
    opacity_over_life: {0: 0.15, 0.3: 1, 0.7: 0.7, 1: 0}
