name: A set-up position keeps its promoted pieces, hands and side to move
game: shogi
covers: [shogi.setup.sfen]
start: {fen: "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1"}
steps:
  - expect:
      fen: l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1
      perft: {1: 207, 2: 28684}  # the published counts for "matsuri"
