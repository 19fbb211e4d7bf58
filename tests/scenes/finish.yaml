# Version 2: glows that keep their hue, light on a pale background, and smoothly blurred solids
version: 2
resolution: 96x54
duration: 0.2
shutter: 360
samples: 6
bloom: {strength: 0.5, threshold: 0.7}
rolloff: 0.3
background: {gradient: ["#d0d8e8", "#080410"]}
camera: {aperture: 0.08}
layers:
  - type: emitter
    blend: solid
    shape: cube
    count: 30
    prewarm: true
    birth: {shape: box, size: [1.4, 0.8, 1.2]}
    velocity: [-3..3, -1..1, 0]
    life: 0.2..0.4
    size: 0.03..0.12
    spin: 200..900
    tumble: true
    light: true
    color: "#ffb040..#40a0ff"
    opacity: 0.5..1
    intensity: 2
  - type: emitter
    count: 60
    prewarm: true
    birth: {shape: box, size: [1.6, 0.9, 0.3]}
    size: 0.01..0.1
    softness: 1
    color: "#ff4010..#2060ff"
    intensity: 10
