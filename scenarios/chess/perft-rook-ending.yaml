name: The published move counts of a rook ending with en passant along a pin
game: chess
covers: [chess.en-passant.king-safety]
start: {fen: 8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1}
steps:
  - expect:
      perft: {1: 14, 2: 191, 3: 2812, 4: 43238}
