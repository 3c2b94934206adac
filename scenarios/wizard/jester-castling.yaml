name: A rook swapped off its corner and back may not castle
game: wizard
covers: [wizard.jester.castling]
steps:
  - play: e3 e6 Bc4 Be7 a3 a6 h3 h6 c4=A b6 Af1 Nf6 A@g1 Ng8 A@h1 Nf6 A@g1 Ng8 Ng3 Nf6 Ah2 Ng8
  - reject: {move: e1g1, because: wizard.jester.castling}
