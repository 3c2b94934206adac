name: Queen, bishop, knight and pawn give check
game: chess
covers: [chess.check.direct]
steps:
  - play: e4 f5 Qh5+
  - expect:
      check: true
  - play: g6 Nc3 d5 Bb5+
  - expect:
      check: true
  - play: c6
  - expect:
      check: false
  - play: Nxd5 fxe4 Nc7+
  - expect:
      check: true
  - play: Qxc7 Ne2 e3 a3 exf2+
  - expect:
      check: true
