name: Black moves first, and the sides take turns
game: shogi
covers: [shogi.turn.order, shogi.move.one-piece, shogi.notation.usi]
steps:
  - reject: {move: 3c3d, because: shogi.turn.order}
  - reject: {move: 5e5d, because: shogi.move.one-piece}
  - play: 7g7f
  - expect:
      fen: lnsgkgsnl/1r5b1/ppppppppp/9/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL w - 2
  - reject: {move: 2g2f, because: shogi.turn.order}
  - play: 3c3d
  - expect:
      fen: lnsgkgsnl/1r5b1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL b - 3
