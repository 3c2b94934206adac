name: The guide's example names the skipped square with no capturer near
game: wizard
covers: [wizard.fen.en-passant]
steps:
  - play: c4
  - expect:
      fen: rnbqkbnr/pppppppp/8/8/2P5/8/PP1PPPPP/RNBQKBNR b KQkq c3 0 1
      charge: [1, 0, 0, 0]
      notation: c4
