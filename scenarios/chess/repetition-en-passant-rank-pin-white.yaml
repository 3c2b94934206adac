name: En passant that would open the king's rank sets nothing apart (White)
game: chess
covers: [chess.repetition.en-passant]
start: {fen: 4k3/2p5/8/KP5r/8/8/8/7N b - - 0 1}
steps:
  - play: c5 Ng3 Kd8 Nh1 Ke8 Nf2 Kf8 Nh1 Ke8
  - expect:
      claims: [threefold]
