# Picture layers, still and moving, and slides that are dressed, filled and zoomed.
resolution: 96x64
fps: 25
duration: 2
shutter: 180
background: "#20304080"
layers:
  - type: morph
    pictures: [{image: blobs.png, fill: blur}, {image: tiles.png, fill: maroon}]
    scale: [0.9, 0.8]
    anchor: top
    zoom: [1, 1.3]
    hold: 0.8
    scatter: 0.2
    gather: 0.2
  - type: picture
    stack: [{image: blobs.png, tint: gold, outline: {width: 0.03}}, tiles.png]
    scale: 0.6
    anchor: bottom-left
    margin: 0.05
    plate: {color: "#fff8", radius: 0.1}
    drop_shadow: {blur: 0.08, offset: [0.03, -0.03]}
    opacity: {0: 0, 0.5: 1}
  - type: picture
    image: blobs.png
    scale: 0.5
    blend: add
    color: {0: orange, 2: skyblue}
    intensity: 2
    transform:
      position: {0: [-0.5, 0], 1: [0.5, 0.1]}
      rotation: {0: [0, 0, 0], 2: [0, 40, 200]}
      scale: {1: 1.5, 2: 0.3}
