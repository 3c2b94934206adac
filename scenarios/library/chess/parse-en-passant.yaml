name: SAN is read for en passant
game: chess
covers: [chess.san.read]
steps:
  - play: e4 a6 e5 d5
  - parse: {exd6: e5d6}
  - play: exd6 b5 h3 b4 c4
  - parse: {bxc3: b4c3}
  - play: bxc3
