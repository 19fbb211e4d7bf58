# A force that steers, a moving attractor, every shape of collider, and children on hits, in a loop.
version: 2
resolution: 96x64
fps: 12
duration: 2
loop: true
shutter: 180
layers:
  - type: emitter
    count: 400
    life: 1.5..2
    position: [-0.6..0.6, 0.5, -0.1..0.1]
    acceleration: [0, -1.5]
    force: = 0.5 * vec(-v.y, v.x, 0)
    attract: {position: {0: [-0.4, 0], 1: [0.4, 0]}, swirl: 1}
    collide:
      - {picture: blobs.png, size: 0.4, rotation: {0: [0, 0, 0], 2: [0, 0, 360]}}
      - {shape: sphere, position: [-0.45, -0.1], size: {0: 0.2, 1: [0.4, 0.2, 0.3]}, bounce: 0.8}
      - {shape: box, position: [0.5, -0.1], size: [0.3, 0.05], rotation: [10, 0, 20], friction: 0.7}
      - {position: [0, -0.45], kill: true}
    size: 0.015
    children:
      - {on: hit, hits: 2, count: 2, life: 0.3, speed: 0.4, spread: 40, size: 0.01, color: orange}
