name: Variations leave the main line as it is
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

        1. e4 (1. d4 d5 (1... Nf6 2. c4 (2. Nf3 g6)) 2. c4) (1. c4) 1... e5 (1... c5
        2. Nf3) 2. Nf3 Nc6 3. Bb5 (3. Bc4 Bc5) *
