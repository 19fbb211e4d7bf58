# Photographs change behind a wave of light and motes (--var photos='dir/*.jpg')
version: 2
vars:
  photos: "builtin:scene-*"
  captions: ""  # name, or a CSV file with a column "caption"
  light: "#ffc880"
let:
  short: = min(1, frame_width)
  way: = if(frame_width < 1, 70, 15) # the wave runs along the longer side
shutter: 180
rolloff: 0.6
whiten: 0.6
layers:
  - type: morph
    name: slides
    pictures: [{glob: "${photos}"}]
    fill: blur
    zoom: [1, 1.07]
    caption: {from: "${captions}"}
    hold: 3.5
    scatter: 0.6
    gather: 0.6
    # The cells stay at home, so no face bends and no gap opens. Only their children fly.
    curl: 0
    leave: {by: direction, angle: = way, stagger: 0.9, ragged: 0.2, fray: 0}
    land: {by: direction, angle: = way, stagger: 0.85, ragged: 0.2, fray: 0}
    children:
      - name: glow # brightest as the two pictures cross, which hides that they do
        cells: 14
        life: 0.85
        size: = sqrt(frame_width) * (0.5 + 0.3 * random(1))
        softness: 1
        color: ${light}
        intensity: 1.1
        velocity: [0.25, 0.05, 0]
        color_over_life: ["#ff9060", white, "#ff9080"]
        opacity_over_life: {0: 0, 0.42: 1, 1: 0, ease: in-out}
      - name: motes # of the picture that leaves
        cells: 5000
        life: 0.6..1.3
        size: = short * (0.0012 + 0.004 * random(1) ^ 4)
        inherit_color: true
        intensity: 2.5
        drag: 1.5
        wind: [0.3, 0.12, 0]
        turbulence: {strength: 0.1, size: 0.35}
        opacity_over_life: {0.1: 0, 0.35: 1, 1: 0, ease: in-out}
      - name: glints
        cells: 350
        life: 0.8..1.6
        size: = short * (0.004 + 0.009 * random(1) ^ 3)
        softness: 1
        color: ${light}
        intensity: 6
        drag: 1.5
        wind: [0.2, 0.1, 0]
        turbulence: {strength: 0.08, size: 0.35}
        opacity_over_life: [0, 1, 0.6, 0.25, 0]
        twinkle: 0.5
      - name: orbs
        cells: 45
        life: 1.2..1.8
        size: = short * (0.04 + 0.13 * random(1) ^ 2)
        softness: 0.15
        color: ${light}
        intensity: 2
        opacity: 0.05..0.18
        velocity: [0.05..0.2, 0..0.08, 0]
        opacity_over_life: {0: 0, 0.3: 1, 1: 0, ease: in-out}
