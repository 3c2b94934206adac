name: A stag back on its king's square does not castle
game: wizard
covers: [wizard.stag.castling]
steps:
  - play: d3 a6 Kd2 h6 Kc3 b6 Kc4 g6 a3 Ra7 h3 Ra8 c4=G Ra7 Gc3 Ra8 Gd2 Ra7 Ge1 Ra8 Nf3 Ra7 g3 Ra8 Bg2 Ra7
  - reject: {move: e1g1, because: wizard.stag.castling}
