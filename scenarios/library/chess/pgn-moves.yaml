name: A game in the export format is read, with each result
game: chess
covers: [chess.pgn.moves]
steps:
  - record:
      format: pgn
      fen: 2kr1bnN/1ppqp3/2n1b2p/1p1p4/8/3P1N2/PPPN1PPP/R1BQ1RK1 b - - 1 10
      text: |
        [Event "?"]
        [Site "?"]
        [Date "????.??.??"]
        [Round "?"]
        [White "?"]
        [Black "?"]
        [Result "1/2-1/2"]

        1. e4 d5 2. e5 f5 3. exf6 Nc6 4. fxg7 Be6 5. gxh8=N Qd7 6. Nf3 O-O-O 7. Bb5 a6
        8. O-O axb5 9. d3 h6 10. Nbd2 1/2-1/2
  - record:
      format: pgn
      fen: rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3
      text: |
        [Event "?"]
        [Site "?"]
        [Date "????.??.??"]
        [Round "?"]
        [White "?"]
        [Black "?"]
        [Result "0-1"]

        1. f3 e5 2. g4 Qh4# 0-1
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
        [Result "1-0"]

        1. e4 e5 2. Nf3 Nc6 3. Bb5 1-0
  - record:
      format: pgn
      fen: rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1
      text: |
        [Event "?"]
        [Site "?"]
        [Date "????.??.??"]
        [Round "?"]
        [White "?"]
        [Black "?"]
        [Result "*"]

        *
