name: A game with an illegal move is refused
game: chess
covers: [chess.pgn.illegal]
steps:
  - record:
      format: pgn
      fen: illegal
      text: |
        [Event "?"]
        [Site "?"]
        [Date "????.??.??"]
        [Round "?"]
        [White "?"]
        [Black "?"]
        [Result "*"]

        1. e4 e5 2. Ke3 Nc6 *
  - record:
      format: pgn
      fen: illegal
      text: |
        [Event "?"]
        [Site "?"]
        [Date "????.??.??"]
        [Round "?"]
        [White "?"]
        [Black "?"]
        [Result "*"]

        1. d4 d5 2. Nf3 Nf6 3. Nd2 e6 *
