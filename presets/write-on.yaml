# A sparkler writes your words, and leaves them glowing (--var text='Hello', or --var image=logo.svg)
version: 2
vars: {text: Motes, image: "", tagline: "", font: Inter, color: "#ffa838", seconds: 4}
duration: = ${seconds} + 3
shutter: 270
bloom: {strength: 0.5, radius: 0.1}
rolloff: 0.5
background: {gradient: ["#0b0d1c", "#020206"], radial: true}
camera:
  least_width: 1.3
  fov: = 31.5 - 1.5 * smoothstep(0, 1, phase)
  orbit: = -9 * (1 - smoothstep(-0.3, 1, phase))
  aperture: 0.02
let:
  ink: "${color}"
  hot: "#fff3dc"
  wide: = max(frame_width, 1.3)
  small: = fit(frame_width, 0.56, 1.78, 0.094, 0.05)
  pen: = fit(time, 0.2, ${seconds}, 0, 1)
  glint: = exp(-(7 * (home.x / wide - 0.6 + 0.9 * (time - ${seconds}) + 0.3 * home.y)) ^ 2) * (time > ${seconds})
layers:
  - &written
    type: emitter
    name: line
    count: 30000
    start: &writing 0.2..${seconds}
    life: forever
    birth: &lines
      path:
        stack:
          - {image: "${image}", height: = 7 * small}
          - {text: "${text}", unless: "${image}", font_size: = 1.6 * small}
          - {text: "${tagline}", font_size: = small}
        font: ${font}
        weight: 200
        italic: true
        letter_spacing: 0.02
        gap: 0.04
      trace: letters
      size: ["= 0.76 * wide", "= 0.76 * wide / frame_width"]
      lift: 0.3
      along: = u
    blend: mix
    size: = 0.003 + 0.001 * noise(14 * home, 0.3 * time) + 0.004 * exp(-5 * age) + 0.002 * glint
    color: = mix(ink, hot, 0.12 + 0.88 * max(exp(-1.6 * age), glint))
    intensity: 3.2
  - <<: *written
    name: glitter
    count: 5000
    blend: add
    offset: = vec(gauss(1), gauss(2), gauss(3)) * (0.0025 + 0.012 * random(4) ^ 5) * (1 - exp(-4 * age))
    size: = 0.0008 + 0.0028 * random(5) ^ 8 + 0.001 * glint
    color: = mix(ink, hot, 0.5 * random(6) ^ 3)
    intensity: 9
    twinkle: {amount: 1, rate: 3}
  - type: emitter
    name: fizz
    count: 600
    life: {range: 0.12..1.8, bias: 5}
    birth: {<<: *lines, along: "= random(1) * pen"}
    start: 0.2..1.2
    emission: = pen
    speed: = (0.012 + 0.06 * random(2) ^ 3) / life
    spread: 180
    drag: 3
    acceleration: [0, -0.06, 0]
    size: {range: 0.0005..0.0014, bias: 3}
    color: = mix(hot, ink, min(0.4 + 2 * progress, 1))
    intensity: 5
    opacity_over_life: [1, 0.8, 0]
    trail: {length: 0.025, segments: 1}
  - &sparks
    type: emitter
    name: sparks
    count: = ${seconds} * 1500
    start: *writing
    repeat: false
    life: {range: 0.04..0.24, bias: 1.6}
    follow: *lines
    speed: {range: 0.5..3.4, bias: 1.5}
    spread: 180
    drag: 7
    acceleration: [0, -0.5, 0]
    size: {range: 0.0004..0.0012, bias: 2}
    color_over_life: ["#fff3dc", "${color}", "${color}"]
    intensity: 5
    trail: {length: 0.07, segments: 3}
    children:
      - name: stars
        count: 5
        life: 0.04..0.12
        radial_speed: 0.2..0.8
        inherit_velocity: 0.4
        drag: 12
        size: 0.0003..0.0008
        color_over_life: ["#fff3dc", "${color}", "${color}"]
        intensity: 5
        trail: {length: 0.06, segments: 1}
  - <<: *sparks
    name: cinders
    count: = ${seconds} * 90
    life: {range: 0.4..1.7, bias: 1.6}
    speed: {range: 0.1..1.1, bias: 1.5}
    drag: 1.8
    size: {range: 0.0006..0.002, bias: 2}
    color_over_life: ["#fff3dc", "${color}", "${color}", "#00000000"]
    trail: {length: 0.1, segments: 3}
    children: []
  - <<: *sparks
    name: flourish
    count: 700
    start: 0..0.45
    delay: ${seconds}
    follow: &end {<<: *lines, along: 1}
    life: {range: 0.25..1.3, bias: 1.6}
    speed: = (0.4 + 2.4 * random(1)) * (1 - 0.9 * u)
    drag: 3.5
    acceleration: [0, -0.3, 0]
    size: {range: 0.0006..0.0018, bias: 2}
    color_over_life: ["#fff3dc", "${color}", "${color}", "#00000000"]
    children: []
  - type: emitter
    name: ember
    count: 3
    start: ${seconds}
    repeat: false
    life: 0.9
    follow: *end
    size: = (0.03 + 0.03 * index) * (1 + 8 * progress * exp(-5 * progress)) * (1 - progress)
    softness: 1
    color: = mix(hot, ink, progress)
    opacity: = (1 - progress) / (1 + 4 * index)
    intensity: 8
  - type: emitter
    name: flame
    count: = ${seconds} * 900
    start: *writing
    repeat: false
    life: 0.03
    follow: *lines
    size: = if(index % 9, 0.012 + 0.03 * random(1) ^ 3, 0.6)
    softness: 1
    color: = if(index % 9, hot, ink)
    opacity: = if(index % 9, 1, 0.002) * (1 - progress)
    intensity: 4
