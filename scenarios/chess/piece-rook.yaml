name: A rook slides along ranks and files
game: chess
covers: [chess.piece.rook]
steps:
  - play: a4 h5 Ra3 Rh6 Rd3 Re6
  - expect:
      includes: [d3a3, d3h3, d3d7, d3d4]
  - reject: {move: [d3e4, d3b5, d3e5], because: chess.piece.rook}
  - play: Rxd7 Rxe2+ Nxe2 a6 Rd3
