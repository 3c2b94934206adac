name: Setting up again after a mate starts afresh
game: chess
covers: [openchess.end.new-game]
steps:
  - play: e4 e5 Qh5 Ke7 Qxe5#
  - pieces: home
  - choose: human
  # The king that moved in the last game may castle in this one.
  - play: e4 e5 Nf3 Nf6 Bc4 Bc5 O-O O-O
