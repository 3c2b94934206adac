name: The rook may cross an attacked square in long castling (White)
game: chess
covers: [chess.castling.rook-attacked]
start: {fen: 1r2k3/8/8/8/8/8/8/R3K3 w Q - 0 1}
steps:
  - play: O-O-O
  - expect:
      fen: 1r2k3/8/8/8/8/8/8/2KR4 b - - 1 1
