# Night rain breaks on unseen letters, and so reveals them
version: 2
vars: {text: RAIN, font: Inter, color: "#a8d4ff"}
duration: 7
shutter: 300
bloom: {strength: 0.5, radius: 0.35}
rolloff: 0.5
background: {gradient: {0: "#050b14", 0.5: "#08111e", 0.7: "#04080f", 1: "#020306"}, angle: -90}
camera: {tilt: 5, orbit: {0: -14, 7: 6}, aperture: 0.02, least_width: 1.6}
let: {near: "= if(frame_width < 1, 0.8, 0)"}  # a tall frame sees more ground
layers:
  - type: emitter
    name: mist
    count: 60
    life: 3..5
    prewarm: true
    birth: {shape: cloud, size: [3, 0.1, 0.8]}
    position: [0.2, -0.2, -0.5]
    velocity: [-0.1, 0.01, 0]
    size: 0.5..1.3
    aspect: 2.5
    softness: 1
    color: ${color}
    intensity: 0.004
    opacity_over_life: [0, 1, 0]
  - type: emitter
    name: downpour
    count: 16000
    life: 0.9
    prewarm: true
    birth: {shape: box, size: [5, 0, = 4.6 + 2 * near]}
    position: [0.3, 1.75, = near - 1.1]
    velocity: [-0.3, -2.9..-2.3, 0]
    collide: {position: [0, -0.24], kill: true}
    size: {range: 0.0004..0.002, bias: 5}
    color: ${color}
    intensity: 9
    children:
      - &spray
        name: puddles
        on: hit
        count: 4
        life: 0.1..0.25
        speed: 0.1..0.45
        spread: 65
        acceleration: [0, -3]
        size: {range: 0.0004..0.0014, bias: 4}
        color: ${color}
        intensity: 4
        opacity_over_life: [1, 1, 0]
  - type: emitter
    name: drops
    count: 26000
    life: 0.4
    birth: {shape: box, size: [1.46, 0, 0.14]}
    position: [0.06, 0.4, 0.1]
    velocity: [-0.3, -2.5, -0.55]
    emission: {0: 0.02, 1: 0.12, 2.8: 1}
    collide:
      picture: {text: "${text}", font: "${font}", weight: 800, letter_spacing: 0.03, font_size: 0.11}
      size: [1.35, 0.5, 0.012]
      kill: true
    size: 0.0003
    opacity: 0
    children:
      - {<<: *spray, name: spray, count: 2, emission: 0.6, speed: {range: 0.1..0.7, bias: 2}, life: 0.1..0.4}
      - name: beads
        on: hit
        count: 1
        life: 1..3.2
        acceleration: = vec(0, -0.05 * random(1) ^ 12, 0)  # a few run down the letters
        size: {range: 0.0008..0.0045, bias: 14}
        color: ${color}
        intensity: 4.2
        opacity_over_life: {0: 1, 0.05: 0.5, 0.7: 0.4, 1: 0}
        twinkle: {amount: 0.7, rate: 4}
      - name: drips
        on: hit
        count: 1
        emission: 0.006
        life: 0.5..0.9
        acceleration: [0, -0.9..-0.2]
        size: 0.0012..0.0025
        color: ${color}
        intensity: 2
        opacity_over_life: [0, 1, 1, 0]
        trail: {length: 0.2, segments: 1}
