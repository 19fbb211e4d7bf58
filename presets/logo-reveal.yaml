# A logo is spun from threads of light (--var image=logo.svg --var tagline='Your words')
version: 2
vars: {image: "builtin:logo", tagline: "", font: Inter, color: white, glow: "#5cc8ff", grains: 16}
shutter: 180
bloom: 0.45
rolloff: 0.5
background: {gradient: ["#121731", "#05060c"], radial: true}
layers:
  - type: morph
    name: logo
    pictures:
      - none
      - stack:
          - ${image}
          - {text: "${tagline}", font: "${font}", color: "${color}", font_size: 0.05, weight: 400}
        gap: 0.05
        tint: auto  # a black logo would be lost on this background
    scale: [0.72, 0.62]
    scatter: 1.3
    gather: 3.2
    hold: 1.8
    grains: ${grains}
    leave: {stagger: 0.5}
    land: {by: radius, stagger: 0.55, ragged: 0.25, detail: 5, fray: 0}
    curl: {strength: 0.24, size: 0.24, depth: 1}
    vortex: -70
    burst: 0.16
    diffusion: {range: 0..0.1, bias: 8}
    flight_even: true
    flight_color: {0.1: "#5a3cff", 0.55: "${glow}"}
    flight_glow: {0: 16, 0.5: 9, 0.72: 3, 0.9: 6}
    flight_opacity: 0.07
    children:
      - name: sparks
        on: land
        cells: 1000
        life: 0.3..1
        radial_speed: 0.05..0.6
        drag: 3
        size: {range: 0.0008..0.003, bias: 5}
        color: ${glow}
        intensity: 14
        opacity_over_life: [1, 0.6, 0]
        twinkle: 0.6
