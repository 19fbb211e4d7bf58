# The Blender fountain in frame heights: its 50 mm lens sees 8.5 units at a distance of 21.
resolution: 1280x720
dither: false
camera: {fov: 22.9}
layers:
  - type: emitter
    count: 100000
    life: 1.8..2.2
    prewarm: true
    position: [0, -0.282, 0]
    speed: 1.128..1.305
    spread: 11
    acceleration: [0, -1.153, 0]
    blend: mix
    size: 0.00282
    color_over_life: ["#ffda7c", "#e1a25c", "#bc2719"]
