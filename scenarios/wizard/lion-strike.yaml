name: A lion takes the enemy ahead, and stays where it is
game: wizard
covers: [wizard.lion.strike, wizard.notation.uci, wizard.history.powers]
steps:
  - play: Na3 Na6 Nc4 Nc5 h3 h6 g3 g6 c4=H Rh7 c4c5
  - expect:
      fen: r1bqkbn1/pppppp1r/6pp/8/2H5/6PP/PPPPPP2/R1BQKBNR b KQq - 0 6
      notation: Hxc5!
  - play: Rh8
  - reject: {move: c4c5, because: wizard.lion.strike}
