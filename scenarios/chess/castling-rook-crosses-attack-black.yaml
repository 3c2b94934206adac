name: The rook may cross an attacked square in long castling (Black)
game: chess
covers: [chess.castling.rook-attacked]
start: {fen: r3k3/8/8/8/8/8/8/1R2K3 b q - 0 1}
steps:
  - play: O-O-O
  - expect:
      fen: 2kr4/8/8/8/8/8/8/1R2K3 w - - 1 2
