name: A parenthesis in a comment neither opens nor closes a variation
game: chess
covers: [chess.pgn.variations]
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

        1. e4 ( 1. d4 {a) solid} 1... d5 ( 1... f5 {(risky} ) 2. c4 ) 1... e5 2. Nf3
        Nc6 3. Bb5 *
