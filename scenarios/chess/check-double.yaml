name: Only the king can answer a double check
game: chess
covers: [chess.check.double]
steps:
  - play: e4 e6 Nc3 d5 Qe2 dxe4 Nxe4 e5 a3 Qd7 f4 exf4 Nf6+
  - expect:
      legal: [e8d8]
  - reject: {move: [g8f6, g7f6, f8e7, d7e7], because: chess.check.double}
