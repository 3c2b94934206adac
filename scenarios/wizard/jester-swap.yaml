name: A jester changes places with a friend beside it
game: wizard
covers: [wizard.jester.swap, wizard.notation.uci, wizard.history.powers]
steps:
  - play: e3 c5 Bc4 b5 b3 b4 d4 h6 c4=A a6
  - reject: {move: [c4c3, c4c5, c4b4, c4b3], because: wizard.jester.swap}
  - play: c4d4
  - expect:
      fen: rnbqkbnr/3pppp1/p6p/2p5/1pPA4/1P2P3/P1P2PPP/RNBQK1NR b KQkq - 0 6
      notation: A@d4
