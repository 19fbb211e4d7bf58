# Photographs flow into each other in turn (--var photos='dir/*.jpg')
vars: {photos: "builtin:scene-*"}
shutter: 180
layers:
  - type: morph
    name: slides
    pictures: [{glob: "${photos}"}]
    hold: 2
    scatter: 1.2
    gather: 1.5
    # In random order, a face stays where it is and thins out. A moving front would bend it.
    leave: {by: random, stagger: 0.9}
    land: {by: random, stagger: 0.35}
