name: A sidestep never captures or attacks, and needs the mover's own stag (White)
game: wizard
covers: [wizard.stag.sidestep]
start: {fen: 8/8/8/6g1/7P/1nP5/2G5/8 b - - 0 1}
steps:
  - play: Gg4
  - expect:
      check: false
  - reject: {move: [c3b3, h4g4], because: wizard.stag.sidestep}
  - play: c3d3 Gh5
  - reject: {move: h4g4, because: wizard.stag.sidestep}
