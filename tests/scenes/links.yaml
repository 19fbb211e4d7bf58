# Added and mixed links of stepped particles and of children, blurred, behind a solid and past the camera.
version: 2
resolution: 96x54
fps: 10
duration: 2
shutter: 270
samples: 2
camera: {aperture: 0.1, orbit: {0: 0, 2: 30}}
layers:
  - {type: emitter, count: 1, life: forever, blend: solid, shape: square, size: 0.3, color: "#224"}
  - type: emitter
    count: 120
    life: 1..2
    prewarm: true
    birth: {shape: box, size: [1.4, 0.8, 4]}
    flow: 0.3
    size: 0.02
    color: "#f80..#08f"
    links: {distance: {0: 0.4, 2: 0.6}, width: 0.008, opacity: 0.5}
    children:
      - {count: 3, life: 0.6, blend: mix, radial_speed: 0.5, size: 0, links: {distance: 0.3, width: 0.02}}
