name: Black's lion strikes toward White
game: wizard
covers: [wizard.lion.strike]
steps:
  - play: Na3 Na6 Nc4 Nc5 h3 h6 g3 g6 c4=H c5=H Rh2 Hxc4!
  - expect:
      fen: r1bqkbnr/pppppp2/6pp/2h5/8/6PP/PPPPPP1R/R1BQKBN1 w Qkq - 0 7
