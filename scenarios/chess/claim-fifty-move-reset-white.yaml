name: The claim lasts until a pawn moves, and castling does not end it (White)
game: chess
covers: [chess.claim.fifty-move, chess.fen.halfmove]
start: {fen: 4k3/p7/8/8/8/8/8/4K2R w K - 99 80}
steps:
  - play: O-O
  - expect:
      claims: [fifty-move]
  - play: Kd7 Kg2
  - expect:
      claims: [fifty-move]
      outcome: none
  - play: a6
  - expect:
      claims: []
