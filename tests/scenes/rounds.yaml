# A classic morph of soft solid discs, late in a long day.
resolution: 96x64
fps: 7
duration: 86403
layers:
  - type: morph
    delay: 86400
    source: blobs.png
    target: tiles.png
    motion: classic
    curl: {strength: 0.6, evolve: 0.5}
    hold: 0
    grid: 16
    blend: solid
    shape: disc
    size: 0.03..0.07
    softness: 0.3
  - {type: emitter, count: 200, life: 0.7..1.9, speed: 0.4, spread: 180, size: 0.02, blend: mix}
