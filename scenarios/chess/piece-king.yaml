name: The king steps one square in any direction
game: chess
covers: [chess.piece.king]
steps:
  - play: e4 e5 Ke2 Ke7 Ke3 Ke6
  - expect:
      includes: [e3d3, e3f3, e3e2]
  - reject: {move: [e3g3, e3c3, e3e1, e3g5], because: chess.piece.king}
  - play: Kd3 Kf6 Kc4 Kg6 Kb3 Kf6 Kc3 Ke6
  - expect:
      fen: rnbq1bnr/pppp1ppp/4k3/4p3/4P3/2K5/PPPP1PPP/RNBQ1BNR w - - 12 8
