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
