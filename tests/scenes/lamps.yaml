# A morph in flight as a volume, under every light that a scene may have.
version: 2
resolution: 64x48
fps: 2
lights:
  - {direction: [-1, 1, 0.3], color: "#ff8060"}
  - {direction: [1, 0.2, -0.5], color: "#6080ff"}
  - {direction: [0, -1, 0], intensity: 0.3}
  - {direction: [0, 0, 1], intensity: 0.2}
layers:
  - {type: morph, source: blobs.png, scale: 0.7, hold: 0.2, blend: volume, curl: {octaves: 1}}
