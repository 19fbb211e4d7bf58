# A logo gathers out of swirling dust (--var image=logo.svg)
vars: {image: "builtin:logo"}
shutter: 180
bloom: 0.5
rolloff: 0.5
background: {gradient: ["#161a2e", "#05060c"], radial: true}
layers:
  - type: morph
    name: logo
    pictures: [none, "${image}"]
    scale: 0.6
    scatter: 1.6
    gather: 3.5
    hold: 1.5
    curl: {strength: 0.25, depth: 1}
    vortex: -110
    burst: 0.24
    diffusion: 0.015
    leave: {by: noise, stagger: 0.7, ragged: 0.5}
    land: {by: radius, stagger: 0.3}
    intensity: {0: 6, 1.2: 4, 2.8: 1, ease: in-out}
