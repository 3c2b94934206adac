name: A cannon moves and captures as a rook
game: wizard
covers: [wizard.cannon.move]
steps:
  - play: a4 h6 Ra3 g6 Rc3 e6 Rc4 a6 h3 b6 g3 Bg7 c4=T Rh7
  - expect:
      includes: [c4b4, c4h4, c4c3, c4c7]
  - reject: {move: c4d5, because: wizard.cannon.move}
  - play: Txc7
