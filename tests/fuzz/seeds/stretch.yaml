version: 2
audio: a
duration: audio
loop: false
exposure: {0: 0, 4: 1}
layers:
  - {type: morph, pictures: [a, b, none], hold: 2}
  - {type: morph, source: a, delay: 1, gather: 0.5, opacity: {1: 0, 2: 1}}
  - {type: emitter, start: 1..2, stop: 3, delay: 0.5, children: [{count: 1}]}
