# A picture burns to ash, which blows away (--var image=photo.jpg)
version: 2
vars: {image: "builtin:scene-3", glow: "#ff9a38", grains: 9}
let:
  short: = min(1, 1.2 * frame_width)
  across: = fit(frame_width, 0.56, 1.6, 0.1, 0.34) # in a narrow frame, the ash rises
  up: = fit(frame_width, 0.56, 1.6, 0.26, 0.15)
shutter: 180
bloom: {strength: 0.3, radius: 0.14}
whiten: 0.4
rolloff: 0.5
background: {gradient: ["#101018", "#050508"], radial: true}
layers:
  - type: morph
    name: dust
    pictures: ["${image}", {image: none, hold: 0.2}]
    scale: = fit(frame_width, 0.56, 1, 0.84, 0.7)
    hold: 0.6
    scatter: 3.6
    gather: 1.9
    grains: ${grains}
    leave: {by: direction, angle: "= fit(frame_width, 0.56, 1.6, 228, 200)", stagger: 0.95, ragged: 0.1, detail: 6, fray: 0}
    wind: [= across, = up, 0]
    curl: {strength: = 0.2 * short, size: = 0.28 * short, depth: 1}
    diffusion: {range: 0..0.1, bias: 7}
    flight_even: true
    # A scorch, fire, char, and then the picture's own colour again, once it is past knowing.
    flight_color:
      {0.072: "#180800", 0.08: "${glow}", 0.095: "${glow}", 0.12: "#c83410", 0.17: "#401c14",
       0.23: "#302828", 0.36: "#b0b0c000"}
    flight_glow: {0.072: 0, 0.081: 9, 0.095: 1.6, 0.14: 0.7, 0.24: 0.18}
    flight_opacity: {0.1: 0.7, 0.3: 0.4, 1: 0.5}
    children:
      - name: flakes
        cells: 4500
        life: 0.8..1.9
        blend: mix
        shape: square
        aspect: 1.5
        size: = short * (0.002 + 0.009 * random(1) ^ 6)
        angle: 0..360
        spin: 200..700
        tumble: true
        inherit_color: true
        opacity_over_life: {0.06: 0, 0.14: 1, 0.65: 1, 1: 0}
        radial_speed: 0..0.15
        drag: 2..5
        wind: [= across, = up, 0]
        turbulence: {strength: 0.15, size: 0.3}
      - name: embers
        cells: 1100
        life: 0.4..1.8
        size: = short * (0.001 + 0.004 * random(1) ^ 6)
        color: ${glow}
        intensity: 12
        color_over_life: [white, "#ffd0b0", "#ff7060"]
        opacity_over_life: {0.05: 0, 0.12: 1, 0.5: 0.8, 1: 0}
        twinkle: 0.6
        radial_speed: 0..0.25
        drag: 3
        wind: [= across + 0.04, = up + 0.05, 0]
        turbulence: {strength: 0.18, size: 0.25}
