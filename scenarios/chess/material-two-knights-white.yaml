name: Two knights can mate a bare king (White)
game: chess
covers: [chess.material.sufficient, chess.end.checkmate]
start: {fen: 7k/8/5NK1/4N3/8/8/8/8 w - - 0 1}
steps:
  - expect:
      outcome: none
  - play: Nf7#
  - expect:
      outcome: {winner: white, reason: checkmate}
