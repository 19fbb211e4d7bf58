#set sparks.velocity.1=2..3
#set bloom.radius=0.1
#set tail.color={pick: [red, "#0f08"]}
resolution: 720p
fps: 29.97
duration: 10/3
loop: true
bloom: {0: 0.1, 2: {value: 1, ease: step}}
background: {gradient: [navy, black], angle: 30}
camera: {orbit: {0: 0, 3: 90, ease: in-out}, aperture: 0.1, focus: 2}
layers:
- &first
  type: emitter
  name: sparks
  life: {range: 1..2, bias: 3}
  start: -1..1
  every: 2
  birth: {shape: ring, size: 0.2..0.3, inner: 0.5}
  color: "#f00..#ff0"
  size: {each: [0.1, 0.2]}
  trail: 0.3
  floor: true
  orbit: {speed: 30, axis: [0, 0, 1]}
  turbulence: {strength: 1, octaves: 3}
  size_over_life: [0, 1, 0]
  children: [{name: tail, on: path, sprite: {picture: a.png, rows: 2}}]
- {<<: *first, name: twin, children: []}
