# The README's reel: inks meet, a model gathers and burns, a title flies in, and a sparkler signs it
version: 2
vars: {count: 800000}
resolution: 840x360
fps: 15
duration: 12
loop: true
samples: 3
bloom: {strength: 0.4, radius: 0.25, threshold: 0.9}
whiten: 0.5
rolloff: 0.5
dither: false # which a lossy encoder would spend its bits on
background: {gradient: ["#10152b", "#04050b"], radial: true}
camera: {fov: 24, orbit: = 7 * sin(tau * phase)}
lights:
  - {direction: [-0.55, 0.7, 0.45], color: "#fff2e2", intensity: 1.45}
  - {direction: [0.8, 0.25, -0.5], color: "#a8c8ff", intensity: 1}
ambient: "#585c74"
volume: {size: 2.2}
let: {amber: "#ffb040", hot: "#fff3dc", blue: "#1e9bff", pink: "#ff4fa0"}
layers:
  - type: emitter
    name: network
    count: 340
    start: 4.3
    repeat: false
    life: 6
    let:
      across: = fract(index * vec(0.754878, 0.56984))
      run: = 3.2 * u - 1.6
      girth: = 0.12 + 0.3 * abs(run)
      shown: = smoothstep(0, 0.8, age - 1.2 * abs(run)) * smoothstep(6, 5, age) * smoothstep(0.35, 1, abs(run))
    position: = vec(1.1 * run, 0.14 * run + girth * (2 * across.x - 1), 0.7 * across.y - 0.7)
    offset: = 0.045 * age * curl(1.1 * home)
    size: = 0.005 + 0.01 * random(1) ^ 6
    color: = mix(blue, pink, smoothstep(-0.5, 0.5, run))
    opacity: = shown * (0.25 + 0.75 * across.y ^ 2)
    intensity: 4
    links: {distance: 0.27, width: 0.002, opacity: 0.3, fade: 0.7}

  - type: morph
    name: model
    delay: 1.2
    pictures:
      - {image: none, scatter: 1, gather: 1.7}
      - {model: "builtin:knot", bounds: sphere, hold: 0.6, scatter: 1.4, gather: 1}
      - {image: none, hold: 0}
    scale: 0.9
    transform: {rotation: {0: [12, -80, 0], 5: [12, 120, 0]}}
    gloss: 0.5
    land: {by: direction, angle: 90, stagger: 0.62, ragged: 0.2, fray: 0.05}
    leave: {by: direction, angle: -80, stagger: 0.93, ragged: 0.25, fray: 0.05}
    curl: {strength: 0.3, size: 0.25, octaves: 3, depth: 1}
    burst: 0.2
    diffusion: {range: 0..0.15, bias: 9}
    flight_even: true
    flight_mirror: true
    flight_color: {0.1: "#ffa040", 0.3: "#ff4080", 0.6: "#7040ff"}
    flight_glow: {0.05: 4, 0.2: 1.2, 0.6: 0.8}
    flight_size: [1, 0.55, 0.2]

  - &ink
    type: emitter
    name: warm
    blend: volume
    count: ${count}
    density: 1.3
    shadow: 4
    delay: -2.3
    start: 0..2.4
    repeat: false
    life: 3.8
    birth: {shape: ring, size: 0.13, rotation: [0, 90, 0]}
    position: [-1.3, -0.1]
    velocity: [1.55, 0.1]
    radial_speed: = 0.25 + 0.3 * noise(14 * home, 3 * u) # pleats the jet
    drag: 1.7
    wind: [0.12, 0]
    flow: &water {strength: 0.33, size: 0.26, octaves: 4, roughness: 0.56, evolve: 0.06, onset: 0.3, drift: [0.2, 0]}
    color_over_life: ["#ffc040", "#ff6030", "#f02878", "#a030d0"]
    opacity: = 0.02 + 0.98 * smoothstep(0, 0.3, u + 0.2 * progress) ^ 2
    opacity_over_life: {0: 0.12, 0.1: 0.3, 0.3: 1, 0.55: 1, 0.8: 0.25, 1: 0}
  - <<: *ink
    name: cool
    position: [1.3, 0.1]
    velocity: [-1.55, -0.1]
    wind: [-0.12, 0]
    flow: {<<: *water, drift: [-0.2, 0]}
    color_over_life: ["#90ffe8", "#20c0f0", "#2070f0", "#5040e0"]

  - type: morph
    name: title
    delay: 4.6
    pictures:
      - {image: none, scatter: 1.2, gather: 1.8}
      - {text: Motes, font_size: 0.4, letter_spacing: -0.02, hold: 2.2, scatter: 1.2, gather: 1.4}
      - {image: none, hold: 0}
    transform: {position: [0, 0.1]}
    grains: 25
    land: {by: direction, stagger: 0.56, ragged: 0.14, detail: 7, fray: 0}
    leave: {by: direction, angle: 180, stagger: 0.95, ragged: 0.18, detail: 7, fray: 0}
    wind: [0.4, 0.08, 0]
    curl: {strength: 0.42, size: 0.34, octaves: 2, depth: 1, roughness: 0.5}
    diffusion: {range: 0..0.1, bias: 7}
    flight_even: true
    flight_mirror: true
    flight_color: {0.2: "#ffb347", 0.38: "#ff5090", 0.55: "#b050ff", 0.8: "#4868ff"}
    flight_glow: {0: 5, 0.12: 5, 0.3: 7, 1: 9}
    flight_opacity: {0.1: 0.2, 0.3: 0.14, 1: 0.12}

  - type: emitter
    name: line
    count: 9000
    start: &writing 6.3..7.7
    repeat: false
    life: 4.2
    birth: &words
      path: {text: set in motion, weight: 200, italic: true, letter_spacing: 0.04}
      trace: letters
      size: [1.1, 0.2]
      along: = u
    position: &below [0, -0.22]
    let:
      blown: = max(age + 2.3 * u - 3.3, 0) # from the right, as the title is
    offset: = 0.35 * blown ^ 1.5 * (0.6 * curl(4 * home) + vec(1, 0.3) + 0.5 * random(3) ^ 4 * vec(gauss(1), gauss(2)))
    size: 0.005
    color: = mix(mix(amber, hot, exp(-2.5 * age)), pink, min(2.5 * blown, 1))
    intensity: 0.8
    opacity: = smoothstep(0.8, 0, blown)
  - type: emitter
    name: sparks
    count: 1500
    start: *writing
    repeat: false
    life: {range: 0.08..0.8, bias: 4}
    birth: *words
    position: *below
    speed: {range: 0.2..2, bias: 2}
    spread: 180
    drag: 5
    acceleration: [0, -0.8, 0]
    size: {range: 0.0008..0.0025, bias: 2}
    color_over_life: ["#fff3dc", "#ffb040", "#ff603000"]
    intensity: 5
    trail: {length: 0.07, segments: 2}
