# Words form from glowing dust, then blow away (--var text='Your words')
vars: {text: Motes}
shutter: 180
bloom: 0.6
rolloff: 0.5
background: {gradient: ["#10182c", "#04050a"], radial: true}
layers:
  - type: morph
    name: title
    pictures: [none, {text: "${text}", hold: 1.6, scatter: 1.4, gather: 1}, {image: none, hold: 0.2}]
    scale: 0.62
    scatter: 1.4
    gather: 2.4
    curl: {strength: 0.22, depth: 1}
    wind: [0.12, 0.05, 0]
    diffusion: 0.025
    leave: direction
    land: {by: direction, stagger: 0.35}
    color: {0: "#ff7a2e", 1.3: "#ffb35c", 2.4: white, 4: white, 4.8: "#7fc4ff", 6.4: "#5f6dff"}
    intensity: {0: 4, 1.3: 3, 2.4: 1, 4: 1, 5: 2.5, ease: in-out}
