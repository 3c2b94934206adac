name: A rook that takes a rook from corner to corner ends both rights
game: chess
covers: [chess.castling.rook-captured, chess.castling.rook-moved]
start: {fen: rn2k1nr/8/8/8/8/8/8/RN2K1NR w KQkq - 0 1}
steps:
  - play: Rxa8
  - expect:
      fen: Rn2k1nr/8/8/8/8/8/8/1N2K1NR b Kk - 0 1
  - play: Rxh1
  - expect:
      fen: Rn2k1n1/8/8/8/8/8/8/1N2K1Nr w - - 0 2
