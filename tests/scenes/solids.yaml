# Lit, tumbling cubes and sprites that hide later layers, over a picture.
resolution: 96x64
fps: 2
duration: 2
shutter: 20
samples: 3
camera: {position: [0.3, 0.4, 1.6], aperture: 0.03, focus: 1.5}
background: {image: tiles.png, fit: contain, color: "#203040"}
layers:
  - &things
    type: emitter
    count: 30
    prewarm: true
    birth: {shape: box, size: [1.2, 0.8, 0.8]}
    velocity: [-0.2..0.2, -0.2..0.2, 0]
    blend: solid
    shape: cube
    size: {range: 0.03..0.5, bias: 4}
    opacity: 0.6..1
    angle: 0..360
    spin: 90
    tumble: true
    light: true
    color: "#ff4040..#ffff80"
  - <<: *things
    shape: sprite
    sprite: {picture: blobs.png, columns: 2, rows: 2, rate: 3}
  - <<: *things
    blend: add
    intensity: 0.4
