name: The side to move is part of the key
game: chess
covers: [chess.key.distinct]
start: 7k/p7/8/8/8/8/7P/K7 w - - 0 1
steps:
  - play: Kb1 Kh7 Kb2 Kh8 Ka1
