# A sheet of dots that rolls in slow waves, as a loop (--var color=, --var crest=)
version: 2
vars: {color: "#0a50ff", crest: "#ff48b8"}
duration: 12
loop: true
bloom: {strength: 0.55, radius: 0.28}
rolloff: 0.5
background: {gradient: ["#010208", "#06091c", "#010208"], angle: -80}
camera:
  position: [0, 0.6, 1.75]
  target: [0, -0.02, 0]
  fov: 34
  roll: -7
  orbit: = 5 * sin(tau * phase)
  aperture: 0.024
let:
  deep: "${color}"
  bright: "${crest}"
  aqua: "#00e0ff"
  coral: "#ff8868"
  swell: = noise(home.xz * vec(0.9, 1.5), phase, 1)
  ripple: = noise(home.xz * vec(2.4, 3.6) + 0.6 * swell + 9, 2 * phase, 2)
  roller: = sin(2.6 * home.x + 3.4 * home.z + 1.5 * swell - tau * phase)
  surface: = vec(0.05 * ripple, 0.16 * swell + 0.03 * ripple + 0.09 * roller, 0.12 * swell)
  inland: = smoothstep(-1.95, -1.2, home.z) * smoothstep(1.3, 0.2, home.z) * smoothstep(2.6, 2, abs(home.x))
  low: = mix(aqua, deep, smoothstep(-0.2, -0.04, p.y))
  high: = mix(bright, coral, smoothstep(0.12, 0.26, p.y))
  tint: = mix(low, high, smoothstep(-0.02, 0.15, p.y))
layers:
  - type: emitter
    name: dots
    let:
      columns: 560
      spot: = vec(index % columns / columns, floor(index / columns) * columns / count) * 2 - 1
      glint: = (random(1) < 0.012) * max(sin(tau * (3 * phase + random(2))), 0) ^ 4
    count: = columns * 230
    life: forever
    position: = vec(2.6 * spot.x, 0, 1.6 * spot.y - 0.35)
    offset: = surface
    size: = 0.0022 + 0.0012 * smoothstep(-0.05, 0.2, p.y) + 0.004 * glint
    color: = mix(tint, 1, 0.6 * glint)
    opacity: = inland * mix(fit(p.y, -0.1, 0.16, 0.26, 0.55), 1, glint)
    intensity: 3.2
  - type: emitter
    name: spray
    count: 2000
    life: 4..6
    birth: {shape: box, size: [4.4, 0, 3]}
    velocity: [0.01..0.04, 0.01..0.07, 0]
    offset: = surface
    size: {range: 0.001..0.005, bias: 4}
    color: = mix(tint, 1, 0.3)
    opacity_over_life: [0, 1, 0.6, 0.3, 0]
    intensity: 4
