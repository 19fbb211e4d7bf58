# Discs for every size of thread team, and a crowd dense enough to carry.
resolution: 480x320
duration: 1
fps: 1
layers:
  - type: emitter
    count: 5
    start: 0
    size: {each: [0.004, 0.02, 0.12, 0.6, 1.7]}
    position: [-0.2..0.2, 0, 0]
    color: "#302010"
  - type: emitter
    count: 100000
    start: 0
    birth: {shape: cloud, size: 0.02}
    position: [0.5, 0.2, 0]
    size: 0.003
    intensity: 0.0003
