name: Only the path of the king must be safe
game: chess
covers: [openchess.castling.offered]
steps:
  # The bishop on f5 attacks b1.
  - play: c3 d5 Na3 Bf5 d4 e6 Bf4 a6 Qd2 a5 O-O-O
