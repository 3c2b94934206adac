name: A check, and other pieces' moves, leave the right to castle
game: chess
covers: [chess.castling.rights]
steps:
  - play: d4 e6 Nf3 Bb4+ c3 Nf6 e3 d5 Bb5+ c6
  - expect:
      fen: rnbqk2r/pp3ppp/2p1pn2/1B1p4/1b1P4/2P1PN2/PP3PPP/RNBQK2R w KQkq - 0 6
  - play: O-O O-O
