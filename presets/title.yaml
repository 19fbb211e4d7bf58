# Words burn in, hold, and blow away as embers (--var text='Your words')
version: 2
vars: {text: Motes, tagline: "", font: Inter, color: white, glow: "#ffb347", grains: 25}
shutter: 180
bloom: 0.5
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
    land: {by: direction, stagger: 0.5, ragged: 0.14, detail: 9, fray: 0}
    leave: {by: direction, angle: 180, stagger: 0.95, ragged: 0.24, detail: 9, fray: 0}
    wind: [0.26, 0.12, 0]
    curl: {strength: 0.3, size: 0.2, depth: 1, roughness: 0.7}
    diffusion: {range: 0..0.12, bias: 8}
    flight_even: true
    flight_mirror: true
    flight_color: {0: "${glow}", 0.3: "${glow}", 0.48: "#ff4f6e", 0.65: "#a345ff", 0.9: "#3f58ff"}
    flight_glow: {0: 7, 0.15: 5, 0.3: 4, 1: 6}
    flight_opacity: {0: 0.1, 0.3: 0.14, 1: 0.12}
    children:
      - &sparks
        name: embers
        cells: 1200
        life: 0.5..1.5
        radial_speed: 0..0.4
        drag: 2.5
        wind: [0.36, 0.14, 0]
        turbulence: {strength: 0.2, size: 0.22}
        size: {range: 0.0008..0.003, bias: 5}
        color: ${glow}
        intensity: 14
        color_over_life: [white, white, "#ff8080"]
        opacity_over_life: [0, 1, 1, 0.5, 0]
        twinkle: 0.6
      - {<<: *sparks, name: sparks, on: land, cells: 350, life: 0.3..0.8}
