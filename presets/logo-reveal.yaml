# A logo gathers out of swirling dust (--var image=logo.svg)
vars: {image: "builtin:logo"}
shutter: 180
bloom: {strength: 0.5, threshold: 1}
rolloff: 0.5
background: {gradient: ["#161a2e", "#05060c"], radial: true}
layers:
  - type: morph
    name: logo
    pictures: [none, "${image}"]
    scale: 0.6
    scatter: 1.6
    gather: 3
    hold: 2
    curl: {strength: 0.3, size: 0.4}
    vortex: -70
    burst: 0.06
    diffusion: 0.02
    land: {by: radius, stagger: 0.45}
    intensity: {0: 2.5, 1.6: 2.2, 3: 1, ease: in-out}
