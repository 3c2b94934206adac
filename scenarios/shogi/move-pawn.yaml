name: A pawn moves and captures straight ahead
game: shogi
covers: [shogi.move.pawn]
steps:
  - reject: {move: [5g5e, 5g4f], because: shogi.move.pawn}
  - play: 5g5f 5c5d
  - reject: {move: [5f5g, 5f4f], because: shogi.move.pawn}
  - play: 4g4f 5d5e
  - reject: {move: 4f5e, because: shogi.move.pawn}  # no diagonal capture
  - play: 5f5e
  - expect:
      fen: lnsgkgsnl/1r5b1/pppp1pppp/9/4P4/5P3/PPPP2PPP/1B5R1/LNSGKGSNL w P 6
  - reject: {move: 4c4e, because: shogi.move.pawn}
