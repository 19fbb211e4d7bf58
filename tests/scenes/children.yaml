# Three levels of children in a loop at an NTSC rate, from each remaining birth shape.
resolution: 96x64
fps: 29.97
duration: 2
loop: true
dither: false
layers:
  - type: emitter
    count: 5
    life: 0.4..0.9
    birth: {shape: ring, size: 0.6, inner: 0.7}
    radial_speed: 0.2
    size: 0.03
    color: {pick: [red, lime, "#4080ff"]}
    children:
      - count: 4
        on: path
        life: 0.5
        inherit_color: true
        inherit_velocity: 0.5
        birth: {shape: sphere, size: 0.1}
        size: 0.02
        children:
          - count: 3
            life: {each: [0.2, 0.4]}
            birth: {shape: line, size: 0.2}
            size: 0.01
            children:
              - {count: 6, life: 0.3, birth: {shape: cloud, size: 0.2}, radial_speed: 0.3, size: 0.01}
