name: A target ends with the next turn, even a pass
game: dice
covers: [dice.en-passant.expiry]
steps:
  - roll: PPP
  - play: a2a4 a4a5 b2b3
  - roll: PNN
  - play: b7b5 g8f6 f6g8
  - roll: QKK
  - play: pass
  - expect:
      fen: rnbqkbnr/p1pppppp/8/Pp6/8/1P6/2PPPPPP/RNBQKBNR b KQkq - 2 2
  - roll: QKK
  - play: pass
  - roll: PKK
  - reject: {move: a5b6, because: dice.en-passant.expiry}
