# Models as slides, from none and into a picture, with grains and sparks; and a model as a birth.
version: 2
resolution: 96x64
fps: 5
samples: 2
lights: [{direction: [-0.5, 0.6, 0.6]}]
ambient: "#606070"
camera: {orbit: {0: 40, 4: 0}}
layers:
  - type: morph
    pictures: [none, "builtin:knot", {model: "builtin:vase", up: z, bounds: sphere}, blobs.png]
    scale: 0.8
    hold: 0.2
    scatter: 0.6
    gather: 0.6
    gloss: 0.6
    grains: 4
    match: transport
    leave: {by: direction, tilt: 40, stagger: 0.8, ragged: 0.3}
    land: {by: radius, depth: 0.2}
    flight_color: ["#ffc060", "#ffc06000"]
    flight_glow: [2, 0]
    children: [{cells: 60, life: 0.5, size: 0.02, radial_speed: 0.2}]
  - type: emitter
    count: 3000
    life: 0.6
    birth: {model: "builtin:vase", size: [0.4, 0.7, 0.4], rotation: [0, 0, 20]}
    position: [0.5, 0, 0]
    radial_speed: 0..0.2
    size: 0.015
    blend: mix
    light: {glint: 1}
