name: The claim lasts until a pawn moves, and castling does not end it (Black)
game: chess
covers: [chess.claim.fifty-move, chess.fen.halfmove]
start: {fen: 4k2r/8/8/8/8/8/P7/4K3 b k - 99 80}
steps:
  - play: O-O
  - expect:
      claims: [fifty-move]
  - play: Kd2 Kg7
  - expect:
      claims: [fifty-move]
      outcome: none
  - play: a3
  - expect:
      claims: []
