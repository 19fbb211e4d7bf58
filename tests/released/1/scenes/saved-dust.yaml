# A picture blows away from one side (--var image=photo.jpg)
vars: {image: "builtin:scene-3"}
shutter: 180
background: {gradient: ["#16161c", "#060608"], radial: true}
layers:
  - type: morph
    name: dust
    pictures: ["${image}", {image: none, hold: 0.2}]
    scale: 0.7
    hold: 0.4
    scatter: 4
    gather: 1
    leave: {by: direction, angle: 190, stagger: 0.8, ragged: 0.2}
    wind: [0.34, 0.1, 0]
    curl: {strength: 0.2, depth: 1}
    diffusion: 0.04
    flight_size: 0.75
