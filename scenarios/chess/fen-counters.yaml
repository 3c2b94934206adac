name: The halfmove clock and the move number
game: chess
covers: [chess.fen.halfmove, chess.fen.fullmove]
steps:
  - play: Nf3
  - expect:
      fen: rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 1 1
  - play: Nc6 Ne5
  - expect:
      fen: r1bqkbnr/pppppppp/2n5/4N3/8/8/PPPPPPPP/RNBQKB1R b KQkq - 3 2
  - play: Nxe5
  - expect:
      fen: r1bqkbnr/pppppppp/8/4n3/8/8/PPPPPPPP/RNBQKB1R w KQkq - 0 3
  - play: Rg1 Rb8
  - expect:
      fen: 1rbqkbnr/pppppppp/8/4n3/8/8/PPPPPPPP/RNBQKBR1 w Qk - 2 4
  - play: a3
  - expect:
      fen: 1rbqkbnr/pppppppp/8/4n3/8/P7/1PPPPPPP/RNBQKBR1 b Qk - 0 4
