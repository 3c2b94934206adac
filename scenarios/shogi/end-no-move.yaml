name: A side with no move loses without being in check
game: shogi
covers: [shogi.end.no-move]
start: {fen: "k8/9/1GG6/9/9/9/9/9/8K b - 1"}
steps:
  - play: 7c7b
  - expect:
      check: false
      legal: []
      outcome: {winner: black, reason: stalemate}
