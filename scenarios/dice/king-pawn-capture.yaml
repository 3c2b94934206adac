name: A pawn that takes the king stays a pawn
game: dice
covers: [dice.king.pawn-capture]
steps:
  - roll: PPP
  - play: e2e4 e4e5 e5e6
  - roll: BRQ
  - play: pass
  - roll: PPN
  - reject: {move: e6f7 f7e8q, because: dice.king.pawn-capture}
  - play: e6f7 f7e8
  - expect:
      fen: rnbqPbnr/ppppp1pp/8/8/8/8/PPPP1PPP/RNBQKBNR w KQ - 0 2
