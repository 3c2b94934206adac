name: The same board with the other side to move is another position
game: chess
covers: [chess.repetition.side]
steps:
  - play: e3 e6 Be2 Be7 Bd3 Bf8 Bf1
  # The board of move 1 for the second time, but Black is to move.
  - play: Nf6 Nf3 Ng8 Ng1
  - expect:
      claims: []
  - play: Nc6 Nc3 Nb8 Nb1
  - expect:
      claims: [threefold]
