# Numbered clouds with normals and no colours or sizes: shaded as a solid, and as smoke.
version: 2
resolution: 96x48
fps: 4
duration: 1.25
shutter: 180
samples: 2
lights: [{direction: [-1, 1, 0.6]}]
layers:
  - type: points
    file: point-files%d.ply
    fps: 2
    loop: true
    fit: 0.7
    size_scale: 12
    plain_color: "#e0a060"
    blend: solid
    light: true
    transform: {position: [-0.5, 0]}
  - {type: points, file: point-files%d.ply, fit: 0.7, density: 0.4, blend: volume, transform: {position: [0.5, 0]}}
