name: A game may have no tags
game: chess
covers: [chess.pgn.tag-layout]
steps:
  - record:
      format: pgn
      fen: r1bqkbnr/pppp1ppp/2n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R b KQkq - 3 3
      text: |
        1. e4 e5 2. Nf3 Nc6 3. Bb5 *
