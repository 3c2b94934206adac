name: A pinned pawn advances along a file, and captures along a diagonal (Black)
game: chess
covers: [chess.check.pin]
start: {fen: 4k3/3pp3/2B2P2/8/8/8/8/4R2K b - - 0 1}
steps:
  - expect:
      includes: [e7e6, e7e5, d7c6]
  - reject: {move: [e7f6, d7d6, d7d5], because: chess.check.pin}
