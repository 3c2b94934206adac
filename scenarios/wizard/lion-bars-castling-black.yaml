name: A king may not castle across the square ahead of a lion (Black)
game: wizard
covers: [wizard.lion.attack]
start: {fen: 4k2r/5H2/8/8/8/8/8/4K3 b k - 0 1}
steps:
  - reject: {move: e8g8, because: wizard.lion.attack}
