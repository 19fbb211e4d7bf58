# A slow orbit of a point cloud, with shadows (--var cloud=site.ply, and --var up=z if it lies down)
version: 2
vars: {cloud: "builtin:cherry", up: auto}
duration: 24
loop: true
background: {gradient: ["#1c2436", "#07080e"], radial: true}
bloom: {strength: 0.15, threshold: 0.7}
camera: {orbit: = 360 * phase - 20, tilt: 20, fov: 22, target: [0, -0.06, 0], least_width: 1.7}
lights:
  - {direction: [-0.7, 0.68, 0.2], color: "#ffeed6", intensity: 1.35}
ambient: "#7c88b0"
volume: {scatter: 0.4}
layers:
  - type: points
    name: scan
    file: ${cloud}
    up: ${up}
    fit: [1.6, 0.8]
    plain_color: "#bdb6ac"
    blend: volume
    shadow: 2
