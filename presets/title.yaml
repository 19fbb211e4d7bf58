# Words burn in, hold, and blow away as embers (--var text='Your words')
version: 2
vars: {text: Motes, tagline: "", font: Inter, color: white, glow: "#ffb347", grains: 25}
let:
  short: = min(1, frame_width) # the words are sized by the shorter side, so their smoke is too
  across: = fit(frame_width, 0.56, 1.6, 0.09, 0.3)
  up: = fit(frame_width, 0.56, 1.6, 0.17, 0.08)
shutter: 180
bloom: {strength: 0.35, radius: 0.18}
whiten: 0.5
rolloff: 0.5
background: {gradient: ["#0d1226", "#04050a"], radial: true}
layers:
  - type: morph
    name: title
    pictures:
      - none
      - stack:
          - {text: "${text}", font_size: 0.19, letter_spacing: -0.02, line_height: 0.9}
          - {text: "${tagline}", font_size: 0.048, weight: 400, letter_spacing: 0.04}
        font: ${font}
        color: ${color}
        hold: 1.6
        scatter: 1.5
        gather: 1.5
      - {image: none, hold: 0.1}
    scale: 0.82
    scatter: 1.5
    gather: 2.6
    grains: ${grains}
    land: {by: direction, stagger: 0.56, ragged: 0.14, detail: 11, fray: 0}
    leave: {by: direction, angle: 180, stagger: 0.95, ragged: 0.18, detail: 11, fray: 0}
    wind: [= across, = up, 0]
    curl: {strength: = 0.34 * short, size: = 0.24 * short, octaves: 2, depth: 1, roughness: 0.5}
    diffusion: {range: 0..0.1, bias: 7}
    flight_even: true
    flight_mirror: true
    flight_color: {0.2: "${glow}", 0.38: "#ff5090", 0.55: "#b050ff", 0.8: "#4868ff"}
    flight_glow: {0: 5, 0.12: 6, 0.3: 10, 1: 15}
    flight_opacity: {0.1: 0.2, 0.3: 0.14, 1: 0.12}
    children:
      - &sparks
        name: embers
        cells: 1300
        life: 0.5..1.5
        radial_speed: 0..0.4
        drag: 2.5
        wind: [= across + 0.06, = up + 0.06, 0]
        turbulence: {strength: 0.2, size: 0.22}
        size: {range: 0.0006..0.004, bias: 7}
        color: ${glow}
        intensity: 14
        color_over_life: [white, white, "#ff7090", "#c060ff"]
        opacity_over_life: [0, 1, 1, 0.5, 0]
        twinkle: 0.6
      - {<<: *sparks, name: sparks, on: land, cells: 1400, life: 0.3..0.8}
