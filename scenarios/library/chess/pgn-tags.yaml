name: Tag values hold any text
game: chess
covers: [chess.pgn.tags]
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
        [Annotator "The \"Open\" [rapid]"]
        [Source_File "C:\\games\\"]
        [Opening "1. d4 {main} (0-1); *"]
        [Board ""]

        1. e4 e5 2. Nf3 Nc6 3. Bb5 *
  - record:
      format: pgn
      fen: r1bqkbnr/pppp1ppp/2n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R b KQkq - 3 3
      text: |
        [Result "*"]
        [Black "?"]
        [ECO "C60"]

        1. e4 e5 2. Nf3 Nc6 3. Bb5 *
