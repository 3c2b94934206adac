name: A pawn becomes a wizard, and the turn passes
game: wizard
covers: [wizard.upgrade.form, wizard.history.powers]
steps:
  - play: c4 c5 a3 a6 h3 h6 c4=W
  - expect:
      fen: rnbqkbnr/1p1pppp1/p6p/2p5/2W5/P6P/1P1PPPP1/RNBQKBNR b KQkq - 0 4
      notation: c4=W
  - play: c5=W
  - expect:
      fen: rnbqkbnr/1p1pppp1/p6p/2w5/2W5/P6P/1P1PPPP1/RNBQKBNR w KQkq - 0 5
      notation: c5=W
