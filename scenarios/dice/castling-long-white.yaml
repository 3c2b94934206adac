name: Long castling needs the way clear, which the third die may see to (White)
game: dice
covers: [dice.castling.move]
start: {fen: 4k3/8/8/8/8/8/8/RN2K3 w Q - 0 1 NRK}
steps:
  - reject: {move: e1c1 b1c3, because: dice.castling.move}
  - play: b1c3 e1c1
  - expect:
      fen: 4k3/8/8/8/8/2N5/8/2KR4 b - - 2 1
