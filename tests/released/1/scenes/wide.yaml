# Few particles on a large frame: each blend, a morph in flight, and bloom across the bands.
resolution: 5000x900
fps: 10
duration: 1
shutter: 180
samples: 2
background: {gradient: ["#102040", "#301008"], angle: 30}
bloom: {strength: 0.4, threshold: 0.5}
layers:
  - {type: morph, source: tiles.png, target: blobs.png, grid: 24, scale: 0.6, hold: 0.1, scatter: 0.4, gather: 0.4}
  - type: emitter
    blend: solid
    shape: cube
    count: 12
    life: 2
    prewarm: true
    birth: {shape: box, size: [1.7, 1, 0.4]}
    size: 0.06
    spin: 90
    color: {pick: [teal, tomato]}
  - type: emitter
    blend: mix
    count: 40
    life: 2
    prewarm: true
    birth: {shape: box, size: [5.5, 1, 0]}
    size: 0.02..0.1
    opacity: 0.6
    color: {pick: [white, orchid]}
  - type: emitter
    blend: add
    count: 3000
    life: 2
    prewarm: true
    birth: {shape: box, size: [5.5, 1, 0]}
    speed: 0.3
    spread: 180
    size: 0.0005..0.006
    intensity: 4
    color: gold
