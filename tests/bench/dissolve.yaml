# The Blender dissolve: two square photographs, a disc for each of 512x512 cells, and three octaves
# of noise. Blender offsets its points by the noise; Motes simulates two steps a frame through it.
resolution: 1280x720
dither: false
camera: {fov: 22.9}
layers:
  - type: morph
    source: "${source}"
    target: "${target}"
    grid: source
    scale: 0.823
    hold: 0
    scatter: 2
    gather: 2
    curl: {strength: 0.16, size: 0.4, octaves: 3}
    diffusion: 0.008
    shape: disc
    size: 0.0023
