name: A wizard's step onto the en-passant square captures nothing
game: wizard
covers: [wizard.wizard.no-pawn-moves]
steps:
  - play: c4 a6 a3 h6 h3 g6 c4=W g5 Wc5 d5 Wd6
  - expect:
      fen: rnbqkbnr/1pp1pp2/p2W3p/3p2p1/8/P6P/1P1PPPP1/RNBQKBNR b KQkq - 1 6
