name: A comment may hold what looks like a tag, a result or another comment
game: chess
covers: [chess.pgn.comments]
steps:
  - record:
      format: pgn
      fen: r1bqkbnr/pppp1ppp/2n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R b KQkq - 3 3
      text: |
        [Event "?"]
        [Site "?"]
        [Date "????.??.??"]
        [Round "?"]
        [White "?"]
        [Black "?"]
        [Result "*"]

        1. e4 {as in
        [Event "Club night"]
        1. d4 1-0} 1... e5 2. Nf3 {a { does not nest} 2... Nc6 3. Bb5 *
