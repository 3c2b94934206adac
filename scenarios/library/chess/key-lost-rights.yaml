name: The key follows a rook that is taken at home, and a lapsed en passant
game: chess
covers: [chess.key.equal]
steps:
  - play: b3 g5 Bb2 g4 h4 a6 Bxh8 Nc6 Nc3 Nb8 Nb1 Nc6
