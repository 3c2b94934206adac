name: Black may mate by pushing a pawn
game: shogi
covers: [shogi.drop.other-mates, shogi.end.checkmate]
steps:
  - play: 4g4f 5a4b 4i5h 1c1d 5h4g 4b3b 2h4h 2c2d 4h5h 3b2c 3g3f 2c3d 4g3g 3d2e 2g2f 2e1e 1g1f
  - expect:
      outcome: {winner: black, reason: checkmate}
