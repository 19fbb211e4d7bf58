# The classic morph: a cube for each source pixel (--var source=a.jpg --var target=b.png)
vars: {source: "builtin:scene-1", target: "builtin:scene-3"}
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
    curl: {strength: 3, size: 0.3}
    pull: 0.1
