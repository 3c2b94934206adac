name: Castling, promotion and en passant are read with their check marks
game: chess
covers: [chess.pgn.moves]
steps:
  - record:
      format: pgn
      fen: rnbq1bnr/1ppp1k1p/8/p7/8/4P2N/PPPPB1PP/RNBQ1RK1 b - - 1 8
      text: |
        [Event "?"]
        [Site "?"]
        [Date "????.??.??"]
        [Round "?"]
        [White "?"]
        [Black "?"]
        [Result "*"]

        1. f4 e5 2. fxe5 f6 3. exf6 Kf7 4. fxg7 Kxg7 5. Nh3 Kf7 6. e3 a6 7. Be2 a5
        8. O-O+ *
  - record:
      format: pgn
      fen: rnbk1bnr/1p3ppp/8/p7/8/2N1B3/PPP1PPPP/2KR1BNR b - - 1 8
      text: |
        [Event "?"]
        [Site "?"]
        [Date "????.??.??"]
        [Round "?"]
        [White "?"]
        [Black "?"]
        [Result "*"]

        1. d4 e5 2. dxe5 d6 3. exd6 Kd7 4. dxc7+ Kxc7 5. Qxd8+ Kxd8 6. Be3 a6 7. Nc3 a5
        8. O-O-O+ *
  - record:
      format: pgn
      fen: rnbQ1bnr/1p3ppp/p3pk2/8/3P4/8/PPP2PPP/RNBQKBNR b KQ - 0 6
      text: |
        [Event "?"]
        [Site "?"]
        [Date "????.??.??"]
        [Round "?"]
        [White "?"]
        [Black "?"]
        [Result "*"]

        1. e4 e6 2. e5 Ke7 3. d4 d5 4. exd6+ Kf6 5. dxc7 a6 6. cxd8=Q+ *
  - record:
      format: pgn
      fen: rn3r2/pbppq1p1/1p2pN2/8/3P2NP/6P1/PPP1BP1R/2KR2k1 b - - 6 18
      text: |
        [Event "?"]
        [Site "?"]
        [Date "????.??.??"]
        [Round "?"]
        [White "?"]
        [Black "?"]
        [Result "1-0"]

        1. d4 e6 2. Nf3 f5 3. Nc3 Nf6 4. Bg5 Be7 5. Bxf6 Bxf6 6. e4 fxe4 7. Nxe4 b6
        8. Ne5 O-O 9. Bd3 Bb7 10. Qh5 Qe7 11. Qxh7+ Kxh7 12. Nxf6+ Kh6 13. Neg4+ Kg5
        14. h4+ Kf4 15. g3+ Kf3 16. Be2+ Kg2 17. Rh2+ Kg1 18. O-O-O# 1-0
