# A spiral galaxy of two million stars, turning slowly
duration: 10
bloom: {strength: 0.55, radius: 0.4}
rolloff: 0.8
background: "#020208"
camera: {position: [0, 0, 2.1], tilt: {0: 27, 10: 36}, orbit: {0: 0, 10: -8}, roll: -16}
layers:
  - &stars
    type: emitter
    name: sky
    count: 30000
    start: 0
    life: 100000
    birth: {shape: sphere, size: 12, surface: true}
    size: {range: 0.002..0.012, bias: 12}
    color: "#9fbfff..#ffe0c0"
  - <<: *stars
    name: disc
    count: 600000
    birth: {shape: cloud, size: [1.35, 0.05, 1.35]}
    orbit: &turn {speed: 7, falloff: 0.6}
    size: {range: 0.0002..0.0009, bias: 6}
    color: "#7f9fff..#ffd8b0"
  - <<: *stars
    name: arms
    count: 1200000
    birth: {picture: "builtin:spiral", size: [1.9, 1.9, 0.025], rotation: [-90, 0, 0]}
    orbit: *turn
    size: {range: 0.00025..0.0016, bias: 30}
    color: white
    intensity: 1.3
  - <<: *stars
    name: core
    count: 300000
    birth: {shape: cloud, size: 0.06..0.42}
    transform: {scale: [1, 0.6, 1]}
    orbit: *turn
    size: 0.0005
    color: "#ffc890..#fff0d8"
