name: A wizard's step does not reset the halfmove clock
game: wizard
covers: [wizard.wizard.halfmove]
steps:
  - play: c4 a6 a3 h6 h3 g6 c4=W Nf6 Wc5
  - expect:
      fen: rnbqkb1r/1ppppp2/p4npp/2W5/8/P6P/1P1PPPP1/RNBQKBNR b KQkq - 2 5
