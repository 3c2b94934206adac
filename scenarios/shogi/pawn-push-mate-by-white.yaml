name: White may mate by pushing a pawn
game: shogi
covers: [shogi.drop.other-mates, shogi.end.checkmate]
steps:
  - play: 5i6h 4a3b 7g7f 8c8d 6h7g 5a4a 7g8f 6a7b 8f9e 8d8e 9g9f 9c9d
  - expect:
      outcome: {winner: white, reason: checkmate}
