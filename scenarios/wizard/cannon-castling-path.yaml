name: A king may not castle across the square behind a cannon's screen
game: wizard
covers: [wizard.cannon.castling-path]
steps:
  - play: a4 e6 Ra3 Nh6 Rf3 Bd6 Rf4 a6 Nf3 b6 Ne5 Ra7 f4=T Ra8 Nxf7 Ra7 Tf6
  - reject: {move: e8g8, because: wizard.cannon.castling-path}
