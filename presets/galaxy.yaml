# A spiral galaxy with lanes of dust, turning slowly
version: 2
vars: {count: 2000000}
duration: 10
bloom: {strength: 0.6, radius: 0.4, threshold: 0.2}
background: "#020208"
camera: {position: [0, 0, 2.15], tilt: {0: 28, 10: 36}, orbit: {0: 0, 10: -30}, roll: -16, least_width: 1.4}
lights: [{direction: [0.3, 0.5, -0.6], color: "#ffe0c0"}]
ambient: "#404060"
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
  - &glow
    type: emitter
    name: arms
    blend: volume
    light: false
    count: ${count}
    density: 0.4
    start: 0
    life: 100000
    birth: &arms {picture: "builtin:spiral", weight: brightness, size: [2.1, 2.1, 0.012], rotation: [-90, 0, 0]}
    intensity: 2.6
  - <<: *glow
    name: core
    count: 400000
    density: 0.025
    birth: {shape: cloud, size: [0.02..0.6, 0.02..0.25, 0.02..0.6]}
    color: "#ffb878..#fff0d8"
    intensity: 3
  - type: emitter
    name: dust
    blend: volume
    count: ${count}
    density: 0.7
    life: 1.5
    prewarm: true
    birth: {<<: *arms, size: [1.9, 1.9, 0], rotation: [-90, -12, 0], colored: false}
    position: [0, 0.006, 0]
    flow: {strength: 0.04, size: 0.1, octaves: 4, roughness: 0.7, evolve: 0}
    color: "#583420"
    opacity_over_life: [0, 1, 1, 0]
  - <<: *stars
    name: bulge
    count: 60000
    birth: {shape: cloud, size: {range: 0.02..0.5, bias: 2}}
    size: 0.006
    softness: 1
    color: "#ffd8a8"
    intensity: 0.05
  - <<: *stars
    name: disc
    count: 30000
    birth: {<<: *arms, size: [2..2.3, 2..2.3, 0.04], colored: false}
    size: {range: 0.0003..0.002, bias: 12}
    intensity: 1.6
