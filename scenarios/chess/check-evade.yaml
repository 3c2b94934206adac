name: A check is answered by a block, a capture or a king's move
game: chess
covers: [chess.check.evade]
steps:
  - play: e4 d5 Bb5+
  - expect:
      legal: [c7c6, b8c6, b8d7, c8d7, d8d7]
  - reject: {move: [a7a6, d5e4, g8f6], because: chess.check.evade}
  - play: c6 d3 Qa5+
  - reject: {move: [b5c6, a2a3], because: chess.check.evade}
