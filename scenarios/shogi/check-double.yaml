name: Only the king can answer a double check
game: shogi
covers: [shogi.check.double]
steps:
  - play: 7g7f 5c5d 2h5h 5d5e 1g1f 5e5f 8h5e 5f5g+ 5h5g 1c1d 5e3c+
  - expect:
      legal: [5a6b]
  - reject: {move: [2b3c, 4a4b, 4a5b, P*5b], because: shogi.check.double}
