# The classic morph: a cube for each source pixel (--var source=a.jpg --var target=b.png)
version: 2
vars: {source: "builtin:scene-1", target: "builtin:scene-3"}
background: {gradient: ["#141622", "#050508"], radial: true}
layers:
  - type: morph
    name: morph
    source: "${source}"
    target: "${target}"
    scale: 0.7
    grid: source
    shape: cube
    blend: solid
    motion: classic
    scatter: 1.2
    gather: 1.2
    curl: {strength: "= 0.7 * min(1, frame_width)", size: "= 0.3 * min(1, frame_width)"}
    pull: 0.1
    jitter: 1  # off their rows, which would make moire
