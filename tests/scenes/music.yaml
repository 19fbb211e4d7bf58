# What is heard, now and at birth; bursts, stepped too; Bezier and smooth easing; a glint.
# pulse.flac is a kick and a rising tone, from FFmpeg's aevalsrc.
version: 2
resolution: 96x54
fps: 10
audio: {file: pulse.flac, start: 0.2}
exposure: {0: -1, 2: 0.5, ease: [0.3, -0.6, 0.6, 1.8]}
layers:
  - type: emitter
    start: onsets
    count: 300
    life: 0.5..1.2
    radial_speed: = (0.1 + 0.4 * smooth(level, 0, 0.2)) * random(1)
    flow: 0.3
    offset: = vec(0.1 * total(bass), 0.2 * spectrum(u))
    size: 0.012
    color: = hsv(beat / 4, 0.8, 1)
  - type: emitter
    start: [0.2, 0.5, 0.6, 1.7]
    count: 12
    life: 1
    position: {0: [-0.6, -0.3], 1: [0, 0.3], 2: [0.6, 0], ease: smooth}
    radial_speed: 0.2
    shape: square
    size: 0.06
    size_over_life: {0: 0.3, 1: 1, ease: [0.2, 1.6, 0.5, 1]}
    spin: 200..400
    tumble: true
    color: "#806020"
    light: {glint: 8}
