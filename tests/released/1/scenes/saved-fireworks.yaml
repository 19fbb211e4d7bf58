# Rockets that burst into stars and glitter
duration: 8
shutter: 180
bloom: 0.6
rolloff: 0.6
background: {gradient: ["#02030a", "#0a0d22", "#1c1630"]}
layers:
  - type: emitter
    name: rockets
    count: 10
    life: 1..1.35
    start: -0.8..2.6
    every: 3.4
    position: {each: [[0, -0.6, 0], [-0.55, -0.66, -0.3], [0.5, -0.62, 0], [-0.25, -0.7, 0.1], [0.75, -0.7, -0.6]]}
    velocity: [-0.14..0.14, 0.85..1.1, 0]
    acceleration: [0, -0.6, 0]
    color: {each: ["#ffb347", "#ff4d6d", "#4db8ff", "#ffe9b0", "#b06bff", "#ff7a33", "#5dffb0"]}
    size: 0.002
    intensity: 3
    trail: 0.3
    children:
      - name: stars
        count: 420
        life: 1.3..2.2
        inherit_color: true
        inherit_velocity: 0.4
        radial_speed: {range: 0.15..0.8, bias: 0.2}
        drag: 2.2
        acceleration: [0, -0.13, 0]
        size: 0.0016..0.0026
        intensity: 5
        opacity_over_life: {0: 0.3, 0.1: 1, 0.55: 0.7, 1: 0}
        trail: {length: 0.4, segments: 6}
        children:
          - name: glitter
            on: path
            count: 30
            life: 0.5..1.3
            radial_speed: 0..0.02
            acceleration: [0, -0.04, 0]
            color: "#ffc880"
            size: 0.0006..0.0012
            intensity: 5
            opacity_over_life: [0, 1, 0.5, 0]
            twinkle: {amount: 1, rate: 14}
