# Drag, wind, a floor, an orbit, turbulence, keyframed births, trails and a lens, over a gradient.
resolution: 96x64
fps: 2
duration: 3
shutter: 40
samples: 2
bloom: {strength: {0: 0.2, 3: 0.8}}
rolloff: 0.5
exposure: 0.5
background: {gradient: ["#102040", black, "#301008"], angle: 30}
camera: {orbit: {0: 0, 3: 40, ease: in-out}, tilt: 15, roll: 5, fov: {0: 30, 3: 40}, aperture: 0.08}
layers:
  - type: emitter
    count: 300
    life: 1..2
    stop: 2.2
    birth: {shape: box, size: [0.3, 0.1, 0.2], surface: true, rotation: [10, 20, 30]}
    position: {0: [-0.5, 0.2, 0], 1: {value: [0, 0.3, 0], ease: out}, 2: {value: [0.5, 0, 0], ease: in}}
    inherit_velocity: 0.5
    speed: 0.2..0.6
    spread: 50
    acceleration: [0, -2, 0]
    drag: 0..2
    wind: [0.2, 0, 0]
    floor: {height: -0.3, bounce: 0.6}
    orbit: {speed: 20..60, falloff: 1}
    turbulence: {strength: 0.1, octaves: 1}
    size: {range: 0.005..0.08, bias: 3}
    softness: 0.6
    color: "#ff6020..#40a0ff"
    size_over_life: [0.5, 1, 0.3]
    color_over_life: {0: white, 0.5: {value: "#ffd080", ease: step}, 1: red}
    opacity_over_life: [1, 0.2]
    trail: {length: 0.2, segments: 3}
    twinkle: 0.5
