# Photographs melt into each other behind a wave of light (--var photos='dir/*.jpg')
version: 2
vars:
  photos: "builtin:scene-*"
  captions: ""  # name, or a CSV file with a column "caption"
  light: "#ffc880"
shutter: 180
layers:
  - type: morph
    name: slides
    pictures: [{glob: "${photos}"}]
    fill: blur
    zoom: [1, 1.07]
    caption: {from: "${captions}"}
    hold: 3.3
    scatter: 0.6
    gather: 0.8
    # The cells stay at home, so no face bends and no gap opens. Only their children fly.
    curl: 0
    leave: {by: direction, angle: 15, stagger: 0.9, ragged: 0.2, fray: 0}
    land: {by: direction, angle: 15, stagger: 0.85, ragged: 0.2, fray: 0}
    children:
      - name: glow
        cells: 4000
        life: 0.8..1.3
        size: 0.04..0.09
        softness: 1
        inherit_color: true
        intensity: 2
        opacity: 0.035
        velocity: [0.1, 0.03, 0]
        flow: {strength: 0.12, size: 0.5, octaves: 1}
        opacity_over_life: {0.1: 0, 0.45: 1, 1: 0, ease: in-out}
      - name: glints
        cells: 600
        life: 0.8..1.5
        size: {range: 0.004..0.012, bias: 3}
        softness: 1
        color: ${light}
        intensity: 3
        velocity: [0.1, 0.03, 0]
        flow: {strength: 0.12, size: 0.3, octaves: 2}
        opacity_over_life: {0: 0, 0.4: 1, 1: 0, ease: in-out}
      - name: orbs
        cells: 110
        life: 1.2..1.7
        size: {range: 0.02..0.1, bias: 2}
        softness: 0.25
        color: ${light}
        opacity: 0.04..0.18
        velocity: [0.04..0.16, 0..0.08, 0]
        opacity_over_life: {0: 0, 0.45: 1, 1: 0, ease: in-out}
