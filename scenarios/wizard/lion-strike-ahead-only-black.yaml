name: A lion strikes no friend, and in no other direction (Black)
game: wizard
covers: [wizard.lion.strike]
start: {fen: 4k3/8/2P5/1PhP4/1PpP4/8/8/4K3 b - - 0 1}
steps:
  - reject: {move: [c5c4, c5b4, c5d4, c5b5, c5d5, c5c6], because: wizard.lion.strike}
