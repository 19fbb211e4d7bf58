# A video in every place that takes a picture.
version: 2
resolution: 64x48
fps: 12
duration: 3
loop: true
shutter: 180
background: {image: {video: screen.mkv, start: 0.5, loop: true}, fit: contain, color: "#204"}
layers:
  - type: morph
    scale: 0.8
    pictures: [{video: screen.mkv, key: true}, {video: screen.mkv, loop: true, alpha_from: blobs.png}]
    hold: 0.3
    scatter: 0.6
    gather: 0.5
    flight_color: "#ff400080"
    leave: {mask: screen.mkv, stagger: 0.8}
    children: [{cells: 40, life: 0.6, size: 0.04, speed: 0.3, inherit_color: true}]
  - type: emitter
    count: 600
    life: 0.5..0.9
    size: 0.03
    birth: {picture: {video: screen.mkv, loop: true}, weight: brightness, threshold: 0.7}
    velocity: [0, 0.3, 0]
    flow: 0.1
    children: [{count: 1, life: 0.3, size: 0.08, blend: mix, sprite: screen.mkv}]
  - {type: picture, video: screen.mkv, key: "#20b040", scale: 0.3, anchor: top-left, delay: 1}
