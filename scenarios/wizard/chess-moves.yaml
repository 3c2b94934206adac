name: Ordinary pieces move as in chess, and the sides take turns
game: wizard
covers: [wizard.chess.moves, wizard.fen.fullmove]
steps:
  - reject: {move: [e7e5, e2e5, a1a3, g1e2, f1c4], because: wizard.chess.moves}
  - play: e4 d5 exd5 Qxd5 Nc3 Qa5 Bb5+ c6 Nf3 cxb5 Rg1 Kd8
  - expect:
      fen: rnbk1bnr/pp2pppp/8/qp6/8/2N2N2/PPPP1PPP/R1BQK1R1 w Q - 2 7
