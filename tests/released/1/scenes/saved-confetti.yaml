# Two cannons of confetti, on a transparent background
duration: 6
shutter: 120
background: transparent
layers:
  - type: emitter
    name: confetti
    count: 2000
    start: 0.1..0.45
    repeat: false
    life: 5.5
    position: {each: [[-0.95, -0.6, 0], [0.95, -0.6, 0]]}
    direction: {each: [[0.62, 1, 0.05], [-0.62, 1, 0.05]]}
    speed: 1.4..5.4
    spread: 24
    drag: 3..4.2
    acceleration: [0, -0.85, 0]
    turbulence: {strength: 0.08, size: 0.2}
    blend: solid
    shape: square
    size: 0.014..0.026
    aspect: 0.55
    angle: 0..360
    spin: 250..700
    tumble: true
    light: {color: "#d8d8d8", ambient: "#a0a0a0"}
    color: {pick: ["#ff3d6e", "#ffc933", "#2fd0c0", "#4d8bff", "#b06bff", "#ff8a3d", white]}
    size_over_life: {0: 1, 0.92: 1, 1: 0}
