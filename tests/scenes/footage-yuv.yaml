# YUV footage, enlarged and reduced, on a slide that zooms and in its caption.
version: 2
resolution: 96x54
fps: 12
duration: 1.2
shutter: 180
background: {image: screen.mp4}
layers:
  - type: morph
    scale: 0.6
    pictures:
      - {video: screen.mp4, zoom: [1, 1.3], caption: {video: screen.mp4, start: 0.5, height: 0.25}}
      - none
    hold: 0.5
    scatter: 0.6
    gather: 0.5
