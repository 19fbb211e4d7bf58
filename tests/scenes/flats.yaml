# Mixed sprites and squares with streaks and blur, born on a picture, with alpha.
resolution: 96x64
fps: 2
duration: 2
shutter: 60
background: "#20406040"
camera: {aperture: 0.06}
layers:
  - type: emitter
    count: 40
    prewarm: true
    birth: {picture: tiles.png, weight: brightness, size: [1.3, 0.9, 1.5]}
    velocity: [-1..1, -1..1, 0]
    life: 0.6
    blend: mix
    sprite: {picture: blobs.png, columns: 2, rows: 2, shuffle: true}
    size: {range: 0.02..0.5, bias: 2}
    angle: 0..360
  - type: emitter
    count: 40
    delay: 0.3
    transform: {position: [0.1, 0, 0], rotation: {0: [0, 0, 0], 2: [0, 40, 30]}, scale: 0.8}
    birth: {shape: disc, size: 1}
    radial_speed: 0..0.5
    blend: mix
    shape: square
    aspect: 0.4
    size: 0.02..0.2
    spin: 100..300
    tumble: true
    intensity: 1.5
    color: {each: [orange, "#40ffc080"]}
