#var who=Ada
#set layers.0.pictures.1.hold=2
#set layers.1.target=null
#audio b.wav
vars: {who: you, all: "seeds/*.{yaml,sums}"}
duration: audio
audio: {file: a.mp3, start: 1, fade_out: 2}
layers:
- type: morph
  pictures: [none, {text: "$$ ${who}", font: a.ttf, gather: 1}, {glob: "${all}"}, "builtin:logo"]
  leave: {mask: m.png, stagger: 0.9}
  match: transport
  transform: {scale: [2, 2]}
- {type: morph, source: ~/a.png, target: none, motion: classic, grid: source, delay: -1, light: on}
