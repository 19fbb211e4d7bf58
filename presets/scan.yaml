# A slow orbit of a point cloud, with shadows (--var cloud=site.ply, and --var up=z if it lies down)
version: 2
vars: {cloud: "builtin:cherry", up: auto}
duration: 24
loop: true
background: {gradient: ["#1c2436", "#07080e"], radial: true}
bloom: {strength: 0.15, threshold: 0.7}
let:
  wide: = min(frame_width, 1.8)
camera: # a narrow frame has the room to look down more steeply
  orbit: = 360 * phase - 20
  tilt: = min(38 - 9 * wide, 30)
  fov: 22
  target: [0, = -0.015 * wide * wide, 0]
lights:
  - {direction: [-0.7, 0.68, 0.2], color: "#ffeed6", intensity: 1.35}
  - {direction: [0.75, 0.3, -0.55], color: "#c4d6ff", intensity: 0.5}
ambient: "#707ca0"
volume: {scatter: 0.4}
layers:
  - type: points
    name: scan
    file: ${cloud}
    up: ${up}
    fit: [= 0.85 * wide, 0.75]
    plain_color: "#bdb6ac"
    blend: volume
    shadow: 2
