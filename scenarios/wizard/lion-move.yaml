name: A lion moves and captures as a knight
game: wizard
covers: [wizard.lion.move]
steps:
  - play: Na3 Na6 Nc4 Nc5 h3 h6 g3 g6 c4=H b6
  - expect:
      includes: [c4a3, c4a5, c4b6, c4d6, c4e5, c4e3]
  - reject: {move: [c4c6, c4e6], because: wizard.lion.move}
  - play: Hxb6
  - expect:
      fen: r1bqkbnr/p1pppp2/1H4pp/2n5/8/6PP/PPPPPP2/R1BQKBNR b KQkq - 0 6
