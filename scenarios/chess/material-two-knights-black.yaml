name: Two knights can mate a bare king (Black)
game: chess
covers: [chess.material.sufficient, chess.end.checkmate]
start: {fen: 8/8/8/8/4n3/5nk1/8/7K b - - 0 1}
steps:
  - expect:
      outcome: none
  - play: Nf2#
  - expect:
      outcome: {winner: black, reason: checkmate}
