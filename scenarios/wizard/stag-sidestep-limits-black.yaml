name: A sidestep never captures or attacks, and needs the mover's own stag (Black)
game: wizard
covers: [wizard.stag.sidestep]
start: {fen: 8/2g5/1Np5/7p/6G1/8/8/8 w - - 0 1}
steps:
  - play: Gg5
  - expect:
      check: false
  - reject: {move: [c6b6, h5g5], because: wizard.stag.sidestep}
  - play: c6d6 Gh4
  - reject: {move: h5g5, because: wizard.stag.sidestep}
