name: Both sides castle queenside
game: chess
covers:
  - openchess.castling.offered
  - openchess.castling.rook
  - openchess.castling.complete
  - openchess.serial.castling
steps:
  - play: d4 d5 Nc3 Nc6 Bf4 Bf5 Qd2 Qd7 O-O-O O-O-O Re1 Re8 Kb1 Kb8
