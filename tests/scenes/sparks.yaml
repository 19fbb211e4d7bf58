# A morph's children: as cells leave and land, stepped and not, and on round a loop.
version: 2
resolution: 96x64
fps: 4
loop: true
shutter: 180
layers:
  - type: morph
    pictures: [tiles.png, blobs.png]
    scale: 0.6
    hold: 0.2
    scatter: 0.4
    gather: 0.4
    children:
      - {cells: 200, life: 0.5..1.5, size: 0.02, inherit_color: true, flow: {strength: 0.3, octaves: 1}}
      - {on: land, cells: 40, count: 3, size: 0.015, radial_speed: 0.3, trail: 0.2}
