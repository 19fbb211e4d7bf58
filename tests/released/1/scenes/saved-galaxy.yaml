# A spiral galaxy of four million stars, turning slowly
duration: 10
bloom: {strength: 0.5, radius: 0.4}
rolloff: 0.7
background: "#020208"
camera: {position: [0, 0, 2.15], tilt: {0: 28, 10: 36}, orbit: {0: 0, 10: -6}, roll: -16}
layers:
  - &stars
    type: emitter
    name: sky
    count: 60000
    start: 0
    life: 100000
    birth: {shape: sphere, size: 12, surface: true}
    size: {range: 0.002..0.014, bias: 25}
    color: "#9fbfff..#ffe0c0"
  - <<: *stars
    name: arms
    count: 3500000
    birth: &arms {picture: "builtin:spiral", weight: brightness, size: [2.1, 2.1, 0.012], rotation: [-90, 0, 0]}
    orbit: &turn {speed: 5, falloff: 0.5}
    size: {range: 0.0009..0.003, bias: 100}
    color: white
    intensity: 0.16
  - <<: *stars
    name: disc
    count: 50000
    birth: {<<: *arms, size: [2..2.3, 2..2.3, 0.04], colored: false}
    orbit: *turn
    size: {range: 0.0003..0.0015, bias: 12}
    intensity: 1.6
  - <<: *stars
    name: core
    count: 400000
    birth: {shape: cloud, size: [0.02..0.5, 0.02..0.2, 0.02..0.5]}
    orbit: *turn
    size: 0.0012
    color: "#ffb878..#fff0d8"
    intensity: 0.09
