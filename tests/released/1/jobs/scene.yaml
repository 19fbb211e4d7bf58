version: 1
resolution: 32x24
fps: 20
duration: 0.3
shutter: 180
bloom: 0.3
vars: {picture: ramp.png}
layers:
  - {type: morph, source: "${picture}", hold: 0, scatter: 0.15, gather: 0.15}
  - type: emitter
    name: sparks
    count: 30
    life: 0.1..0.2
    speed: 2
    spread: 180
    size: 0.05
    color: {pick: [gold, "#ff5030"]}
    children: [{count: 3, life: 0.1, speed: 1, spread: 180, size: 0.04}]
