name: Both sides castle long
game: chess
covers: [chess.castling.move]
steps:
  - play: d4 d5 Nc3 Nc6 Bf4 Bf5 Qd2 Qd7
  - reject: {move: e1b1, because: chess.piece.king}
  - play: O-O-O O-O-O
  - expect:
      fen: 2kr1bnr/pppqpppp/2n5/3p1b2/3P1B2/2N5/PPPQPPPP/2KR1BNR w - - 8 6
