name: An upgrade resets the halfmove clock
game: wizard
covers: [wizard.fen.halfmove]
steps:
  - play: Na3 Nf6 Nc4 Ng8 Nf3 Nf6 Ng1 Ng8
  - expect:
      fen: rnbqkbnr/pppppppp/8/8/2N5/8/PPPPPPPP/R1BQKBNR w KQkq - 8 5
  - play: c4=H
  - expect:
      fen: rnbqkbnr/pppppppp/8/8/2H5/8/PPPPPPPP/R1BQKBNR b KQkq - 0 5
