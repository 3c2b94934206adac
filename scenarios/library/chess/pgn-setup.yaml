name: A game starts from its FEN tag
game: chess
covers: [chess.pgn.setup]
steps:
  - record:
      format: pgn
      fen: 2kr3r/8/8/8/3pP3/8/8/R4RK1 b - e3 0 31
      text: |
        [Event "?"]
        [Site "?"]
        [Date "????.??.??"]
        [Round "?"]
        [White "?"]
        [Black "?"]
        [Result "*"]
        [SetUp "1"]
        [FEN "r3k2r/8/8/8/3p4/8/4P3/R3K2R w KQkq - 4 30"]

        30. O-O O-O-O 31. e4 *
  - record:
      format: pgn
      fen: r3k2r/8/8/8/8/4p3/8/R4RK1 b kq - 1 31
      text: |
        [Event "?"]
        [Site "?"]
        [Date "????.??.??"]
        [Round "?"]
        [White "?"]
        [Black "?"]
        [Result "*"]
        [FEN "r3k2r/8/8/8/3pP3/8/8/R3K2R b KQkq e3 0 30"]
        [SetUp "1"]

        30... dxe3 31. O-O *
  - record:
      format: pgn
      fen: r3k2r/8/8/8/3p4/8/4P3/R3K2R w KQkq - 4 30
      text: |
        [Event "?"]
        [Site "?"]
        [Date "????.??.??"]
        [Round "?"]
        [White "?"]
        [Black "?"]
        [Result "*"]
        [SetUp "1"]
        [FEN "r3k2r/8/8/8/3p4/8/4P3/R3K2R w KQkq - 4 30"]

        *
