name: A lion strikes no friend, and in no other direction (White)
game: wizard
covers: [wizard.lion.strike]
start: {fen: 4k3/8/8/1pPp4/1pHp4/2p5/8/4K3 w - - 0 1}
steps:
  - reject: {move: [c4c5, c4b5, c4d5, c4b4, c4d4, c4c3], because: wizard.lion.strike}
