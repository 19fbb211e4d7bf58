# Births on outlines and on a middle, a pen that lifts, and a child that follows a path.
version: 2
resolution: 96x54
fps: 10
duration: 2
loop: true
layers:
  - type: emitter
    count: 500
    life: 0.5..1
    birth: {path: "builtin:logo", size: 0.8, rotation: [20, 0, 30], colored: true,
            lift: 0.2, along: {0: 0..0.2, 2: 1..1.2}}
    inherit_velocity: 0.01
    size: 0.02
    children:
      - count: 6
        life: 0.4
        follow: {path: {text: e, weight: 300}, trace: middle, size: 0.3, lift: 0.5,
                 along: = u}
        size: 0.008
