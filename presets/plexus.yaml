# A network of points and lines that drifts in and out of focus, as a loop (--var color=, accent=, points=)
version: 2
vars: {color: "#1e9bff", accent: "#ff4fa0", points: 1050}
duration: 16
loop: true
bloom: {strength: 0.5, radius: 0.3}
rolloff: 0.5
background: {gradient: ["#081530", "#02040c"], radial: true}
camera:
  position: [0, 0, 1.6]
  fov: 36
  orbit: = 11 * sin(tau * phase)
  tilt: = 4 * cos(tau * phase)
  least_width: 0.9
  aperture: 0.05
let:
  fine: = (1050 / ${points}) ^ (1 / 3) # so that a point keeps its number of links
  cool: "${color}"
  warm: "${accent}"
  lean: = fit(frame_width, 0.56, 1.78, 1.05, 0.22)
  tint: = mix(cool, warm, smoothstep(-0.1, 0.9, 0.45 * noise(1.1 * p + 3, phase, 1) + dot(p.xy, rotate(vec(0.75, 0), lean))))
  pulse: = max(sin(tau * (2 * phase - 0.45 * (p.x + 0.5 * p.y)) + 2 * noise(p + 7)), 0) ^ 6
  far: = fit(p.z, -0.7, 0.05, 0.3, 1)
  sway: = 0.09 * curl(0.9 * home, phase, 1)
layers:
  - &network
    type: emitter
    name: network
    count: ${points}
    life: forever
    let:
      # Multiples of two irrational numbers fill a band more evenly than chance does.
      across: = fract(index * vec(0.754878, 0.56984))
      run: = 4.4 * u - 2.2
      girth: = 0.23 * sqrt(across.x) * (1 + 0.7 * random(1) ^ 6)
      band: = vec(run, 0.12 * sin(2.2 * run) + girth * cos(tau * across.y), 1.45 * girth * sin(tau * across.y))
    position: = rotate(band - vec(0, 0, 0.08 + 0.3 * run), lean)
    offset: = sway + 0.035 * sin(tau * (vec(1, 2, 1) * phase + vec(random(2), random(3), random(4))))
    size: = (0.0032 + 0.009 * random(5) ^ 7) * (1 + 0.5 * pulse) * fine
    color: = mix(tint, 1, 0.1 + 0.25 * pulse)
    opacity: = far * (0.4 + 0.6 * pulse)
    intensity: 11
    links: {distance: = 0.155 * fine, width: = 0.001 * fine, opacity: = 0.3 * fine, fade: 0.7}
  - <<: *network
    name: distant
    count: 330
    position: = rotate(band * vec(1.7, 3.6, 0.6) - vec(0, 0, 1.3), lean - 0.9)
    links: {distance: 0.46, width: 0.0015, opacity: 0.04, fade: 0.7}
  - type: emitter
    name: dust
    count: 600
    life: forever
    birth: {shape: box, size: [3.4, 2.8, 2.4]}
    offset: = sway
    size: {range: 0.001..0.005, bias: 5}
    color: = tint
    opacity: = far * (0.65 + 0.35 * sin(tau * (3 * phase + random(1))))
    intensity: 4
