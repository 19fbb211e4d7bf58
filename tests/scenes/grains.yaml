# Grains and every curve of a flight: from none, between pictures and to none.
version: 2
resolution: 96x64
fps: 5
shutter: 180
bloom: 0.3
camera: {aperture: 0.02}
layers:
  - type: morph
    pictures: [none, tiles.png, blobs.png, none]
    scale: 0.7
    hold: 0.2
    scatter: 0.6
    gather: 0.6
    grains: 9
    leave: {by: direction, stagger: 0.9, ragged: 0.3, detail: 5, fray: 0}
    vortex: 40
    diffusion: {range: 0..0.2, bias: 4}
    flight_color: ["#ffc060", "#c0302080", "#4060ff"]
    flight_glow: [4, 0.5, 2]
    flight_size: [1..2, 0.5]
    flight_opacity: {pick: [0.3, 0.8]}
  - type: morph
    source: blobs.png
    scale: 0.3
    hold: 0.2
    flight_color: "#00ff8080"
    flight_opacity: [1, 0.2, 1]
    transform: {position: [0.5, 0.2, 0]}
