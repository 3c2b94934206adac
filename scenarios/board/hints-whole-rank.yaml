name: Hints that fill the back rank look like its breathing
game: chess
covers: [openchess.hint.complete]
steps:
  - play: Nc3 a6 Nh3 b6 d3 c6 Be3 d6 Qd2 e6 g3 f6 Bg2 g6 O-O h6 Rfe1 a5 f3 b5 Kf2 c5 Rh1 d5 Nf4 h5 h4 a4 Rh3 Be7
  # The rook on a1 is alone on its rank, and its own pawn bars the file.
  - play: Rb1 Bd6
