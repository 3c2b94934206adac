name: A swap lets en passant lapse
game: wizard
covers: [wizard.pawn.en-passant]
steps:
  - play: e4 a6 Bc4 h6 e5 b6 d4 Ra7 c4=A d5
  - expect:
      includes: [e5d6]
  - play: A@d4
  - expect:
      fen: 1nbqkbnr/r1p1ppp1/pp5p/3pP3/2PA4/8/PPP2PPP/RNBQK1NR b KQk - 0 6
  - play: Ra8
  - reject: {move: e5d6, because: wizard.chess.en-passant}
