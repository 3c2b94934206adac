name: Either of two pawns may capture en passant, and no other piece
game: chess
covers: [chess.en-passant.capture]
steps:
  - play: e4 a6 e5 h6 c4 a5 c5 h5 Nc3 Ra6 Nb5 d5
  - expect:
      includes: [c5d6, e5d6]
  - play: Nd6+
  - expect:
      fen: 1nbqkbnr/1pp1ppp1/r2N4/p1PpP2p/8/8/PP1P1PPP/R1BQKBNR b KQk - 1 7
