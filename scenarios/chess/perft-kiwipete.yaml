name: The published move counts of Kiwipete, which is rich in castling and pins
game: chess
covers: [chess.castling.move, chess.check.pin]
start: {fen: r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1}
steps:
  - expect:
      perft: {1: 48, 2: 2039, 3: 97862}
