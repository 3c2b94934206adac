name: A wizard enters the last rank as a wizard, and comes back
game: wizard
covers: [wizard.wizard.last-rank]
steps:
  - play: c4 h6 a3 h5 h3 g6 c4=W g5 Wc5 Rh7 Wc6 Rh8 Wxb7 Rh7
  - reject: {move: b7a8q, because: wizard.wizard.last-rank}
  - play: Wxa8
  - expect:
      fen: Wnbqkbn1/p1pppp1r/8/6pp/8/P6P/1P1PPPP1/RNBQKBNR b KQ - 0 8
  - play: Rh8 Wb7
