name: An attacked rook may castle
game: chess
covers: [chess.castling.rook-attacked]
steps:
  - play: g4 g5 b3 b6 Bh3 Bh6 Bb2 Bb7 Na3 Na6 e3 e6 Ne2 Ne7 O-O O-O
  - expect:
      fen: r2q1rk1/pbppnp1p/np2p2b/6p1/6P1/NP2P2B/PBPPNP1P/R2Q1RK1 w - - 4 9
