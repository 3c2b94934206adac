name: Black's jester swaps along a file
game: wizard
covers: [wizard.jester.swap]
steps:
  - play: a3 e6 h3 Bc5 g3 Nc6 b3 h6 d3 c5=A Ra2 A@c6
  - expect:
      fen: r1bqk1nr/pppp1pp1/2a1p2p/2n5/8/PP1P2PP/R1P1PP2/1NBQKBNR w Kkq - 2 7
