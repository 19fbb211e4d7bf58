# A picture burns to ash, which blows away (--var image=photo.jpg)
version: 2
vars: {image: "builtin:scene-3", glow: "#ff9a38", grains: 9}
shutter: 180
bloom: 0.3
rolloff: 0.5
background: {gradient: ["#101018", "#050508"], radial: true}
layers:
  - type: morph
    name: dust
    pictures: ["${image}", {image: none, hold: 0.2}]
    scale: 0.7
    hold: 0.6
    scatter: 3.6
    gather: 1.9
    grains: ${grains}
    leave: {by: direction, angle: 205, stagger: 0.95, ragged: 0.16, detail: 4.5, fray: 0}
    wind: [0.34, 0.18, 0]
    curl: {strength: 0.19, size: 0.3, depth: 1}
    diffusion: {range: 0..0.1, bias: 8}
    flight_even: true
    flight_color: {0.1: "${glow}", 0.15: "#d8431a", 0.22: "#4a2620", 0.34: "#8c888e", 1: "#a8b0c8"}
    flight_glow: {0.05: 8, 0.09: 2.4, 0.16: 0.8, 0.24: 0}
    flight_opacity: {0.1: 0.5, 0.3: 0.3, 1: 0.5}
    children:
      - name: flakes
        cells: 1400
        life: 0.8..1.9
        blend: mix
        shape: square
        aspect: 1.6
        size: {range: 0.003..0.015, bias: 5}
        angle: 0..360
        spin: 200..700
        tumble: true
        inherit_color: true
        color_over_life: [white, "#a09890", "#807c80"]
        opacity_over_life: [1, 1, 1, 0]
        radial_speed: 0..0.15
        drag: 2..5
        wind: [0.36, 0.16, 0]
        turbulence: {strength: 0.15, size: 0.3}
      - name: embers
        cells: 1600
        life: 0.4..1.8
        size: {range: 0.0008..0.003, bias: 5}
        color: ${glow}
        intensity: 12
        color_over_life: [white, "#ffb090", "#ff6050"]
        opacity_over_life: [1, 1, 0.6, 0]
        twinkle: 0.6
        radial_speed: 0..0.25
        drag: 3
        wind: [0.38, 0.22, 0]
        turbulence: {strength: 0.18, size: 0.25}
