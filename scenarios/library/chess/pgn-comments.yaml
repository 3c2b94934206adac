name: Comments are no part of the game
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

        {Before the game: 1. d4} 1. e4 {or (d4; 1-0} 1... e5 {} 2. Nf3 {one} {two} 2...
        Nc6 {over
        two lines [%clk 0:03:00]} 3. Bb5 {last} *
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

        1. e4 e5 ; 2. d4 { ( *
        2. Nf3 Nc6 ;
        3. Bb5 *
