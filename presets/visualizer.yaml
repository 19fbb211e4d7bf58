# A ring of light that plays the track given with --audio (variables: cover, title, artist, hue in degrees)
version: 2
vars: {cover: "", title: "", artist: "", hue: 180}
let:
  kick: = smooth(bass, 0, 0.14)
  energy: = smooth(level, 0.03, 0.5)
  drift: = 0.25 * time + total(level) # a clock that hurries when it is loud
  radius: = 0.2 + 0.014 * kick
  zoom: = min(1, 1.15 * frame_width)
  top_hue: = if(abs(${hue}) < 1, ${hue}, ${hue} / 360) # a fraction is a share of a turn
  bottom_hue: = top_hue + 0.38 + 0.04 * sin(0.2 * drift)
bloom: {strength: 0.5, radius: 0.35}
rolloff: 0.5
whiten: 0.4
background: {gradient: ["#0f0b24", "#020208"], radial: true}
layers:
  - type: emitter
    name: dust
    count: 1100
    life: forever
    let: {way: = fract(random(1) + 0.035 * drift)}
    offset: = rotate(vec(0.24 + 0.9 * way ^ 1.6, 0), tau * random(2))
    size: = (0.001 + 0.005 * random(3) ^ 10) * (1 + way)
    softness: 0.6
    color: "#7090ff..#ff90d0"
    opacity: = sin(pi * way) * (0.3 + 0.7 * random(4) * smooth(treble, 0, 0.25))
  # Each of these goes round from the bass at the bottom, up both sides, to the treble at the top.
  - type: emitter
    name: ripples # one unbroken spiral, thrown outward by the spectrum as it is born
    count: 300000
    life: 2.5
    transform: &fitted {scale: = zoom}
    let: &around
      turn: = index % 6000 / 6000
      pitch: = 1 - abs(2 * turn - 1)
      out: = vec(sin(tau * turn), -cos(tau * turn))
      tint: = hsv(bottom_hue - 0.38 * pitch, 0.76, 1)
      loud: = smooth(spectrum(0.08 + 0.84 * pitch), 0.01, 0.16) ^ 0.8
    position: = out * (radius + 0.01)
    velocity: = out * (0.07 + 0.02 * noise(2 * out, 0.5 * drift) + 0.2 * loud + 0.12 * energy)
    drag: 0.9
    offset: = curl(3 * p, 0.15 * time) * 0.018 * age ^ 1.5 + vec(p.x, 0) * 0.12 * age * (frame_width - 1)
    size: 0.0011
    color: = tint
    opacity: = fit(length(p - home) / age, 0.04, 0.25, 0.25, 1)
    intensity: 0.9
    opacity_over_life: {0: 0, 0.25: 1, 0.55: 0.6, 1: 0}
  - type: emitter
    name: sparks
    start: beats
    count: 240
    life: 0.4..1.4
    transform: *fitted
    let: {<<: *around, turn: = random(2)}
    emission: = 0.1 + 1.3 * smooth(level, 0, 0.3)
    position: = out * radius
    velocity: = out * (0.5 + energy) * (0.5 + random(1) ^ 3)
    drag: 2
    size: 0.0006..0.0016
    color: = mix(tint, rgb(1), 0.35)
    intensity: 5
    opacity_over_life: [0.3, 1, 0.4, 0]
    trail: {length: 0.08, segments: 2}
  - type: emitter
    name: bars
    count: 14400
    life: forever
    transform: *fitted
    let: {<<: *around, turn: = (index % 120 + 0.5) / 120, tall: = 0.002 + 0.12 * loud}
    offset: = out * (radius + 0.012 + tall * u)
    size: 0.0042
    color: = mix(tint, rgb(1), 0.3 * u ^ 4)
    opacity: = (tall + 0.004) * 8 * (0.35 + 0.65 * u ^ 2)
    intensity: 1.6
  - type: emitter
    name: ring
    count: 6000
    life: forever
    transform: *fitted
    let: *around
    offset: = out * radius
    size: 0.002
    color: = mix(tint, rgb(1), 0.45)
    intensity: = 0.15 + 0.5 * kick
  - type: emitter
    name: orb
    count: 7000
    life: forever
    transform: *fitted
    let:
      y: = 2 * u - 1
      spot: = rotate(rotate(vec(sqrt(1 - y * y), 0), 2.399963 * index) + vec(0, 0, y), 0.3 * drift, vec(0.3, 1, 0.2))
      swell: = noise(1.3 * spot, 0.6 * drift)
    offset: = spot * (0.11 + 0.012 * kick + (0.008 + 0.022 * energy) * swell)
    size: 0.0017
    color: = hsv(bottom_hue - 0.22 + 0.06 * swell - 0.17 * spot.y, 0.7, 1)
    opacity: = fit(spot.z, -0.4, 0.5, 0.08, 1)
    intensity: = 0.8 + 1.5 * energy
  - type: picture
    name: cover
    image: ${cover}
    fit: cover
    scale: ["= 0.4 * zoom / frame_width", "= 0.4 * zoom"]
    corner_radius: 1
    transform: {scale: = radius / 0.214}
  - type: picture
    name: caption
    anchor: bottom-left
    margin: [0.07, "= fit(frame_width, 0.56, 1, 0.24, 0.07)"] # clear of a phone app's buttons
    scale: ["= fit(frame_width, 1, 1.5, 0.86, 0.28)", 0.3]
    gap: 0.012
    drop_shadow: true
    stack:
      - {text: "${title}", font_size: 0.05}
      - {text: "${artist}", font_size: 0.032, weight: 400, color: "#c4bce0"}
