name: En passant that would open the king's rank sets nothing apart (Black)
game: chess
covers: [chess.repetition.en-passant]
start: {fen: 7n/8/8/8/kp5R/8/2P5/4K3 w - - 0 1}
steps:
  - play: c4 Ng6 Kd1 Nh8 Ke1 Nf7 Kf1 Nh8 Ke1
  - expect:
      claims: [threefold]
