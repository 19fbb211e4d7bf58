# Stepped and lit: two volumes as one, trails, children, a lens, a shutter and no background.
version: 2
resolution: 240x200
duration: 3
background: transparent
shutter: 180
camera: {orbit: {0: -10, 3: 20}, aperture: 0.03}
lights:
  - {direction: {0: [-0.6, 0.8, 0.2], 3: [0.2, 0.8, 0.5]}, color: "#fff4e8", intensity: 1.6}
  - {direction: [0.7, -0.3, -0.6], color: "#80a0ff"}
  - {direction: [0, -1, 0.2], intensity: 0.2}
ambient: "#404050"
layers:
  - type: emitter
    blend: volume
    count: 12000
    density: 0.5
    life: 2
    birth: {shape: ring, size: 0.1, rotation: [0, 90, 0]}
    position: [-0.5, 0]
    velocity: [0.4, 0.05]
    color_over_life: ["#ff8030", "#ff3080"]
    anisotropy: 0.4
    flow: &water {strength: 0.2, size: 0.4, octaves: 3, drift: [0.3, 0, 0], onset: 0.3}
  - type: emitter
    blend: volume
    count: 150
    size: 0.02
    life: 0.8..1.2
    position: [0.4, 0.2]
    speed: 0.3..0.6
    direction: [-1, 0]
    spread: 30
    acceleration: [0, -1.2]
    floor: -0.3
    color: "#40a0ff"
    intensity: 1.3
    shadow: 0.5
    trail: {length: 0.2, segments: 3}
    flow: *water
    children:
      - {count: 3, life: 0.5, radial_speed: 0.2, size: 0.03, blend: solid, shape: cube, light: true, spin: 90, tumble: true}
