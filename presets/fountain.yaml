# A fountain of sparks that bounce on the floor
version: 2
duration: 6
shutter: 300
bloom: {strength: 0.45, radius: 0.3}
rolloff: 0.4
whiten: 0.4
background: {gradient: ["#0b0b1c", "#020207"], radial: true}
camera: {target: [0, -0.02, 0], tilt: 9, orbit: {0: -12, 6: 12}, aperture: 0.02}
layers:
  - &sparks
    type: emitter
    name: sparks
    count: 70000
    prewarm: true
    life: 1..2.6
    birth: {shape: disc, size: 0.012, rotation: [90, 0, 0]}
    position: [0, -0.33, 0]
    speed: 0.75..1.7
    spread: 4..28
    acceleration: [0, -1.5, 0]
    drag: 0.4..1.2
    floor: {height: -0.33, bounce: 0.35, friction: 0.2}
    size: {range: 0.0003..0.0022, bias: 12}
    intensity: 20
    color_over_life: {0: "#ffe090", 0.22: "#ffb840", 0.55: "#ff841c", 1: "#e83008"}
    opacity_over_life: {0: 0.15, 0.15: 1, 0.6: 0.7, 1: 0}
    twinkle: 0.6
  - <<: *sparks
    name: comets
    count: 480
    life: 1.1..3
    speed: 1.05..1.68
    spread: 10..42
    drag: 0.3..0.7
    floor: {height: -0.33, bounce: 0.45, friction: 0.1}
    size: {range: 0.0005..0.0022, bias: 3}
    intensity: 7
    opacity_over_life: {0: 0.3, 0.15: 1, 0.8: 0.8, 1: 0}
    trail: {length: 0.18, segments: 8}
    twinkle: 0.3
  - <<: *sparks
    name: crackle
    count: 90
    life: 0.5..1.1
    speed: 1.2..1.7
    spread: 22..42
    size: 0.002
    opacity_over_life: 1
    children:
      - name: stars
        count: 16
        life: 0.12..0.35
        speed: 0.3..1.1
        spread: 180
        inherit_velocity: 0.8
        drag: 8
        size: 0.0004
        intensity: 8
        color_over_life: ["#ffd488", "#ff8020"]
        opacity_over_life: [0.25, 1, 0.3, 0]
        trail: {length: 0.09, segments: 2}
  - type: emitter
    name: haze
    count: 90
    prewarm: true
    life: 2..3
    position: [0, -0.3..0.1, 0]
    velocity: [-0.12..0.12, 0.03..0.12, -0.1..0.05]
    size: {range: 0.2..0.45, bias: 1.5}
    size_over_life: [0.5, 1.4]
    softness: 1
    intensity: 0.006
    color_over_life: ["#ff7830", "#b04848", "#4048a0"]
    opacity_over_life: [0, 1, 0.5, 0]
  - &pool
    type: emitter
    name: pool
    count: 12
    prewarm: true
    life: 0.6..1
    position: [0, -0.33, 0]
    size: {range: 0.15..1.8, bias: 2.5}
    aspect: 6.5
    softness: 1
    color: "#ff7428"
    intensity: 0.07
    opacity_over_life: [0, 1, 0]
  - <<: *pool
    name: flare
    life: 0.1..0.3
    position: [0, -0.32, 0]
    size: {range: 0.02..0.12, bias: 3}
    aspect: 0.6
    color: "#ffd080"
    intensity: 1.5
