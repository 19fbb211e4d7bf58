# A display of peonies, willows, rings and crackle, with their smoke
version: 2
duration: 8
shutter: 180
let:
  back: = fit(frame_width, 0.56, 1.2, 1.55, 1) # a narrow frame stands further off
  apart: = min(1, frame_width * back / 1.78)
  eye: = 0.07 + 0.46 * (back - 1)
camera: {position: "= vec(0, eye, 1.866 * back)", target: "= vec(0, eye)"}
bloom: {strength: 0.42, radius: 0.13}
rolloff: 0.5
background: {gradient: ["#010208", "#060919", "#161228"]}
layers:
  - &rockets
    type: emitter
    name: rockets
    count: 9
    life: 1.1..1.2
    start: -0.9..7.1
    every: 8
    position:
      each:
        - = vec(-0.04 * apart, -0.56, 0)
        - = vec(0.46 * apart, -0.62, -0.2)
        - = vec(-0.3 * apart, -0.8, -0.5)
        - = vec(-0.45 * apart, -0.58, 0)
        - = vec(0.42 * apart, -0.78, -0.3)
        - = vec(-0.42 * apart, -0.58, 0.1)
        - = vec(0.55 * apart, -0.6, -0.1)
        - = vec(0.3 * apart, -0.82, -0.6)
    velocity: = vec(0.12 * random(1) - 0.06, 0.92 + 0.08 * random(2) + 0.85 * (back - 1) * (index % 2))
    acceleration: [0, -0.6, 0]
    color: {each: ["#ff2d55", "#2d9bff", "#30ff90", "#b050ff", "#ff6a1a", "#20c8ff"]}
    size: 0.0016
    intensity: 2
    children:
      - &tail
        name: tail
        on: path
        count: 260
        life: 0.15..0.8
        inherit_velocity: 0.15
        radial_speed: {range: 0..0.05, bias: 2}
        acceleration: [0, -0.08, 0]
        size: 0.0005..0.0012
        intensity: 5
        color_over_life: ["#ffd9a0", "#ff7a20"]
        opacity_over_life: [1, 0.5, 0]
      - &flash
        name: flash
        count: 3
        life: {each: [0.12, 0.4, 1.6]}
        inherit_color: true
        size: {each: [0.07, 0.45, 1.3]}
        softness: 1
        opacity: {each: [1, 0.03, 0.003]}
        intensity: 2.5
        opacity_over_life: {0: 1, 1: 0, ease: out}
      - &stars
        name: stars
        count: 380
        life: 1.5..2.1
        inherit_color: true
        inherit_velocity: 0.4
        radial_speed: 0.66..0.78
        drag: 2.4
        acceleration: [0, -0.11, 0]
        size: 0.0012..0.0022
        intensity: 13
        opacity_over_life: {0: 0.1, 0.15: 0.8, 0.6: 1, 1: 0}
        trail: {length: 0.55, segments: 6}
        children:
          - name: glitter
            on: path
            count: 40
            life: 0.5..1.2
            radial_speed: 0..0.015
            acceleration: [0, -0.03, 0]
            color_over_life: ["#ffe0b0", "#ffb060"]
            size: 0.0006..0.0013
            intensity: 7
            opacity_over_life: [0, 1, 0.5, 0]
            twinkle: {amount: 1, rate: 14}
      - &pistil
        name: pistil
        count: 110
        life: 0.9..1.4
        inherit_velocity: 0.2
        radial_speed: 0.25..0.3
        drag: 2.6
        acceleration: [0, -0.09, 0]
        size: 0.0018
        intensity: 6
        color_over_life: [white, "#ffd070", "#ff9030"]
        opacity_over_life: [0.1, 1, 0.8, 0]
        trail: {length: 0.2, segments: 3}
      - &smoke
        name: smoke
        count: 170
        life: 3..4.5
        inherit_velocity: 0.3
        radial_speed: 0.3..0.6
        drag: 2.4
        wind: [0.025, 0.004, 0]
        turbulence: {strength: 0.04, size: 0.16}
        size: 0.018..0.05
        size_over_life: [0.5, 1.4, 2]
        softness: 1
        intensity: 0.016
        color_over_life: ["#ffc8b0", "#9890c0", "#7880c0"]
        opacity_over_life: [0, 0.8, 1, 0.5, 0]
        trail: {length: 4, segments: 6, taper: 0, fade: 0.9}
  - <<: *rockets
    name: willows
    count: 2
    life: 1.3
    start: 0.3..8.3
    position:
      each:
        - = vec(0.08 * apart, -0.6, 0)
        - = vec(-0.06 * apart, -0.6, 0.1)
    velocity: [-0.03..0.03, 1, 0]
    color: {each: ["#ffa040", "#ffb860"]}
    children:
      - {<<: *tail, name: willow-tail}
      - {<<: *flash, name: willow-flash}
      - {<<: *smoke, name: willow-smoke}
      - name: branches
        count: 200
        life: 2.6..3.5
        inherit_velocity: 0.2
        radial_speed: 0.42..0.56
        drag: 1.5
        acceleration: [0, -0.19, 0]
        size: 0.0009
        intensity: 3
        color_over_life: ["#ffe0a0", "#ffb050", "#ff8020"]
        opacity_over_life: {0: 0.15, 0.12: 1, 0.7: 0.7, 1: 0}
        trail: {length: 1.5, segments: 14, taper: 0.6}
        children:
          - name: leaves
            on: path
            count: 220
            life: 0.7..1.9
            radial_speed: 0..0.012
            acceleration: [0, -0.014, 0]
            size: 0.0004..0.0011
            intensity: 6
            color_over_life: ["#ffd890", "#ffa040", "#e05a10"]
            opacity_over_life: [0.5, 1, 0.5, 0]
            twinkle: {amount: 0.9, rate: 10}
  - <<: *rockets
    name: rings
    count: 2
    start: -0.3..5.9
    position:
      each:
        - = vec(-0.5 * apart, -0.56, -0.1)
        - = vec(0.52 * apart, -0.56, 0)
    color: {each: ["#30d0ff", "#ff3cb0"]}
    children:
      - {<<: *tail, name: ring-tail}
      - {<<: *flash, name: ring-flash}
      - {<<: *pistil, name: ring-pistil, radial_speed: 0.17..0.2}
      - <<: *stars
        name: ring-stars
        count: 110
        birth: {shape: ring, size: 0.002, rotation: {0: [62, 0, 25], 4: [58, 0, -30], ease: step}}
        radial_speed: 0.6..0.62
        trail: {length: 0.25, segments: 4}
        children: []
  - <<: *rockets
    name: cracklers
    count: 2
    life: 0.95
    start: 1.7..8.7
    position:
      each:
        - = vec(-0.2 * apart, -0.62, 0)
        - = vec(-0.42 * apart, -0.6, 0)
    color: {each: ["#ffe0b0", "#d0e0ff"]}
    children:
      - {<<: *tail, name: crackler-tail}
      - {<<: *flash, name: crackler-flash}
      - {<<: *smoke, name: crackler-smoke}
      - name: comets
        count: 130
        life: 0.75..1.5
        inherit_velocity: 0.2
        radial_speed: 0.25..0.55
        drag: 2
        acceleration: [0, -0.14, 0]
        color_over_life: ["#ffd090", "#ff9040"]
        size: 0.0014
        intensity: 4
        opacity_over_life: [0.2, 1, 0.6, 0.1]
        trail: {length: 0.4, segments: 5}
        children:
          - name: crackle
            count: 22
            life: 0.1..0.4
            radial_speed: 0.04..0.3
            drag: 11
            size: 0.0009
            intensity: 14
            color_over_life: [white, "#ffc070"]
            opacity_over_life: [0.5, 1, 0.2, 0]
            trail: {length: 0.08, segments: 1}
