name: A pawn beside its stag steps sideways, even out of its reach
game: wizard
covers: [wizard.stag.sidestep, wizard.fen.halfmove, wizard.history.san]
steps:
  - play: d3 a6 Kd2 h6 Kc3 b6 Kc4 g6 a3 Ra7 h3 Ra8 c4=G Ra7
  - expect:
      includes: [d3c3, d3e3]
  - reject: {move: [a3b3, h3g3], because: wizard.stag.sidestep}
  - play: d3e3
  - expect:
      fen: 1nbqkbnr/r1pppp2/pp4pp/8/2G5/P3P2P/1PP1PPP1/RNBQ1BNR b k - 0 8
      notation: de3
  - play: Ra8
  - reject: {move: e3d3, because: wizard.stag.sidestep}
