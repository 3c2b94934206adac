name: A king may not castle across the square ahead of a lion (White)
game: wizard
covers: [wizard.lion.attack]
start: {fen: 4k3/8/8/8/8/8/5h2/4K2R w K - 0 1}
steps:
  - reject: {move: e1g1, because: wizard.lion.attack}
