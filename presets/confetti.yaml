# Two cannons of confetti, foil and streamers, on a transparent background
version: 2
duration: 6
shutter: 120
background: transparent
bloom: {strength: 0.4, radius: 0.04, threshold: 1.5}
let:
  side: = 2 * (index % 2) - 1
  fine: = min(1, frame_width) ^ 0.6 # a narrow frame has smaller pieces, and fewer
  share: = min(1, 0.4 + 0.4 * frame_width)
  edge: = frame_width / 2 + 0.06
layers:
  - &paper
    type: emitter
    name: confetti
    count: = 1100 * share
    start: 0.1..0.45
    repeat: false
    life: 5.5
    position: = vec(side * edge, -0.6)
    direction: = vec(-side * 0.62 * edge, 1, 0.05)
    speed: 1.6..5.2
    spread: 24
    drag: 3..4.2
    acceleration: [0, -0.85, 0]
    offset: = vec(sin(age * (3 + 3 * random(1)) + tau * random(2)), 0) * 0.014 * min(age, 1)
    turbulence: {strength: 0.07, size: 0.25}
    blend: mix
    shape: square
    size: = fine * (0.012 + 0.014 * random(3))
    aspect: 0.55
    angle: 0..360
    spin: 250..700
    tumble: true
    light: {color: "#d8d8d8", ambient: "#a8a8a8", glint: 0.3}
    color: {pick: ["#ff3d6e", "#ffc933", "#2fd0c0", "#4d8bff", "#b06bff", "#ff8a3d", white]}
    size_over_life: &ending {0: 1, 0.92: 1, 1: 0}
  - <<: *paper
    name: foil
    count: = 700 * share
    shape: disc
    size: = fine * (0.006 + 0.015 * random(3) ^ 1.6)
    aspect: 1
    spin: 200..520
    light: {color: "#c0c0c0", ambient: "#8c8c8c", glint: 12}
    color: {pick: ["#ffbe3c", "#ffbe3c", "#ffd678", "#c8d0dc"]}
  # A streamer is a row of thin slivers, coiled, that trail behind its head and then hang from it.
  - type: emitter
    name: streamers
    count: = 2000 * round(8 * share)
    start: 0.1
    repeat: false
    life: 5.8
    let:
      which: = floor(index / 1000)
      along: = index % 1000 / 1000
      flank: = 2 * (which % 2) - 1
      a: = fract(0.618 * which + 0.2)
      b: = fract(0.414 * which)
      t: = age * (1 - 0.8 * along * exp(-2.5 * age))
      thrown: = (1 - exp(-3 * t)) / 3
      path: = vec(flank * edge * (1 - (0.7 + 2.3 * a) * thrown), (2.6 + 1.3 * b) * thrown - 0.6 - 0.26 * (t - thrown))
      coil: = tau * ((4 + 3 * b) * along + (0.5 + a) * age)
      wide: = fine * (0.01 + 0.007 * a) * min(2 * age, 1)
      swing: = 0.8 * flank * exp(-0.7 * age) + 0.3 * sin(1.7 * age - 2.5 * along + 3 * which)
      hanging: = vec(wide * cos(coil), 0.3 * wide * sin(coil) - fine * (0.2 + 0.1 * b) * along * tanh(1.3 * age))
    offset: = vec(path + rotate(hanging, swing), wide * sin(coil) + 0.2 * b)
    blend: mix
    shape: square
    size: = 0.011 * fine
    aspect: 0.2
    opacity: 0.5 # they overlap, and more would harden their blur
    color: = hsv(0.48 + 0.66 * fract(0.29 * which), 0.76 - 0.6 * max(sin(coil + 0.5), 0) ^ 12, 0.82 + 0.18 * sin(coil))
    size_over_life: *ending
