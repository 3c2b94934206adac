name: Only a promotion names a piece
game: chess
covers: [chess.notation.suffix]
steps:
  - reject: {move: [e2e4q, g1f3q], because: chess.notation.suffix}
