# A logo is spun from threads of light (--var image=logo.svg --var tagline='Your words')
version: 2
vars: {image: "builtin:logo", tagline: "", font: Inter, color: white, glow: "#5cc8ff", grains: 25}
let: {short: "= min(1, 1.1 * frame_width)"} # a narrow frame has a smaller whirl
shutter: 180
bloom: {strength: 0.45, radius: 0.2}
whiten: 0.5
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
    land: {by: radius, stagger: 0.55, ragged: 0.24, detail: 10, fray: 0}
    curl: {strength: = 0.26 * short, size: = 0.28 * short, octaves: 3, roughness: 0.5, depth: 1}
    vortex: -110
    burst: = 0.16 * short
    diffusion: {range: 0..0.1, bias: 8}
    flight_even: true
    flight_color:
      {0.1: "#7a48ff", 0.45: "${glow}", 0.68: "${glow}", 0.8: "#40406080", 0.87: "#40406040", 0.92: "${glow}"}
    flight_glow: {0: 60, 0.25: 26, 0.5: 12, 0.68: 4, 0.8: 0.4, 0.87: 0.5, 0.92: 4}
    flight_opacity: 0.07
    children:
      - name: sparks
        on: land
        cells: 1000
        life: 0.3..1
        radial_speed: 0.05..0.6
        drag: 3
        size: {range: 0.0008..0.004, bias: 6}
        color: ${glow}
        intensity: 14
        opacity_over_life: [1, 0.6, 0]
        twinkle: 0.6
