# A slow orbit of a point cloud, with shadows (--var cloud=site.ply, and --var up=z if it lies down)
version: 2
vars: {cloud: "builtin:cherry", up: auto}
duration: 24
loop: true
samples: 4
background: {gradient: ["#1c2436", "#07080e"], radial: true}
bloom: {strength: 0.15, threshold: 0.7}
camera: {orbit: = 360 * phase - 20, tilt: 33, fov: 16}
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
    fill: 0.9
    plain_color: "#bdb6ac"
    blend: solid
    light: true
    shadow: 2
