# Two lit streams wind round a pair of moving attractors, as a loop
version: 2
vars: {left: "#ff8a3c", right: "#30b8f0", count: 1500000}
duration: 10
loop: true
bloom: {strength: 0.35, threshold: 0.6}
rolloff: 0.4
background: {gradient: ["#141826", "#030408"], radial: true}
camera:
  position: [0, 0, 2.1]
  roll: = 6 * sin(tau * phase) + if(frame_width < 1, 90, 0)  # upright in a tall frame
  least_width: = if(frame_width < 1, 1, 1.2)
lights:
  - {direction: [-0.7, 0.6, 0.15], color: "#fff4e8", intensity: 2}
  - {direction: [0.7, -0.3, -0.6], color: "#a0c0ff", intensity: 0.9}
ambient: "#202438"
let: {arm: "= vec(0.33 + 0.06 * cos(tau * phase), 0.11 * sin(tau * phase), 0.1 * sin(2 * tau * phase))"}
layers:
  - &stream
    type: emitter
    name: left
    blend: volume
    count: ${count}
    density: 0.55
    shadow: 6
    life: 5
    birth: {shape: ring, size: 0.2, rotation: [0, 90, 0]}
    position: [-1.08, -0.26]
    velocity: = 2.4 * curl(home * 14)  # pleats the stream
    drag: 40
    wind: [0.16, 0.02, 0]
    attract: &pair
      - {position: = arm, strength: 19, radius: 0.2, swirl: 66, axis: [0.3, 0.4, 1]}
      - {position: = -arm, strength: 19, radius: 0.2, swirl: 66, axis: [-0.3, 0.4, 1]}
    flow: &flow {strength: 0.1, size: 0.25, octaves: 4, roughness: 0.5, onset: 1}
    color: ${left}
    opacity_over_life: {0: 0, 0.15: 0.6, 0.8: 1, 1: 0}
  - <<: *stream
    name: right
    position: [1.08, 0.26]
    wind: [-0.16, -0.02, 0]
    color: ${right}
  - type: emitter
    name: sparks
    count: 700
    life: 1..2.5
    birth: {shape: box, size: [1.7, 0.9, 0.4]}
    drag: 40
    attract: *pair
    flow: *flow
    size: {range: 0.0003..0.002, bias: 10}
    color: {pick: ["${left}", "${right}", white]}
    intensity: 2.5
    opacity_over_life: [0, 1, 1, 0]
    trail: {length: 0.2, segments: 8}
