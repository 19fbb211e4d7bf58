# Smooth morphs with each order and force, transport, and a layer that is turned.
resolution: 96x64
fps: 7
shutter: 180
background: {gradient: ["#404040", black], radial: true}
bloom: {strength: 0.3, threshold: 0.5}
layers:
  - type: morph
    pictures: [tiles.png, blobs.png, none]
    hold: 0.2
    scatter: 0.5
    gather: 0.5
    match: transport
    leave: {mask: tiles.png, reverse: true}
    land: brightness
    curl: {octaves: 6}
    wind: [0.1, 0, 0]
    burst: 0.2
    vortex: 60
    flight_size: 0.7
    flight_opacity: 0.8
  - type: morph
    source: blobs.png
    grid: 12
    scale: 0.5
    hold: 0.2
    scatter: 1
    gather: 1
    diffusion: 0.1
    leave: random
    land: radius
    curl: {octaves: 1}
    crossfade: {0: 0, 2: 1}
    transform: {position: [0.4, 0, 0.1], rotation: [20, 30, 10]}
