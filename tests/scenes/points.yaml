# A survey's points with colours, sizes and velocities: added, as a solid and as a lit volume.
version: 2
resolution: 96x48
fps: 4
duration: 1
shutter: 180
samples: 2
camera: {orbit: {0: 0, 1: 40}}
lights: [{direction: [-1, 1, 0.3]}]
layers:
  - {type: points, file: points.csv, up: auto, fit: 0.9, blend: solid, light: false, transform: {position: [-0.6, 0]}}
  - {type: points, file: points.csv, up: z, fit: 0.9, blend: volume, size_scale: {0: 1, 1: 2}}
  - type: points
    file: points.csv
    origin: [665172, 5648340, 242]
    transform: {scale: 0.08}
    offset: = vec(0, picture.y * time, 0)
