name: A capture en passant mates
game: chess
covers: [openchess.end.checkmate, openchess.en-passant.complete]
steps:
  - play: e4 e6 e5 g5 Nc3 Nh6 Qh5 Ke7 Ne4 f5 exf6#
