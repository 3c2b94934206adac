name: A cannon captures over a friend, and makes no other jump
game: wizard
covers: [wizard.cannon.jump]
steps:
  - play: a4 f5 Ra3 Nf6 Rc3 h6 Rc4 a6 d4 b6 h3 g6 c4=T f4
  - reject: {move: [c4e4, c4f4], because: wizard.cannon.jump}
  - play: b3 Ne4 Txe4
  - expect:
      fen: rnbqkb1r/2ppp3/pp4pp/8/P2PTp2/1P5P/2P1PPP1/1NBQKBNR b Kkq - 0 9
      notation: Txe4
  - play: g5 b4 g4
  - reject: {move: e4g4, because: wizard.cannon.jump}
