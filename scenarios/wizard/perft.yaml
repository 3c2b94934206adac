name: Before any upgrade is possible, the move counts are those of chess
game: wizard
covers: [wizard.chess.moves]
steps:
  - expect:
      perft: {1: 20, 2: 400, 3: 8902}
