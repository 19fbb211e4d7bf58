# Formulas at birth, in flight and in steps, under a shutter.
version: 2
resolution: 96x64
duration: 2
fps: 10
shutter: 200
camera: {roll: "= wiggle(2, 10)"}
let: {swirl: "= curl(4 * p, time)"}
layers:
  - type: emitter
    count: 300
    life: = 0.4 + u * random(1)
    emission: = fract(3 * time) + 0.3
    position: = vec(sin(5 * time), gauss(1) * 0.4) * 0.4
    flow: = swirl * age + vec(-home.y, home.x)
    size: = 0.03 * (1 - progress)
    color: = hsv(age + u, 0.8, 1)
    children:
      - {count: 2, life: 0.3, inherit_color: true, size: 0.015, offset: = swirl * age}
  - type: emitter
    count: 40
    life: forever
    offset: = rotate(vec(0.3 + 0.1 * noise(9 * u, time), 0), tau * u + time, vec(1, 2, 3))
    size: 0.015
    trail: {length: 0.3, segments: 3}
