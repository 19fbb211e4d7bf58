# A fountain of sparks that bounce on the floor
duration: 6
shutter: 220
bloom: 0.5
rolloff: 0.4
background: {gradient: ["#140c10", "#030204"], radial: true}
camera: {target: [0, -0.02, 0], tilt: 10, orbit: {0: -12, 6: 12}, aperture: 0.012}
layers:
  - type: emitter
    name: sparks
    count: 100000
    life: 1.4..3
    birth: {shape: disc, size: 0.02, rotation: [90, 0, 0]}
    position: [0, -0.36, 0]
    speed: 0.9..1.85
    spread: 6..30
    acceleration: [0, -1.7, 0]
    drag: 0.3..0.8
    floor: {height: -0.36, bounce: 0.35, friction: 0.25}
    size: {range: 0.0004..0.003, bias: 9}
    intensity: 5
    color_over_life: {0: "#ffe9c0", 0.25: "#ffb050", 0.6: "#ff6a1c", 1: "#b81c08"}
    opacity_over_life: {0: 0.25, 0.2: 1, 0.6: 0.8, 1: 0}
    twinkle: 0.5
