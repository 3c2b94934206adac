name: The sides take turns with their own pieces
game: chess
covers: [chess.move.turn, chess.move.unchanged]
steps:
  - reject: {move: [e7e5, g8f6, e4e5], because: chess.move.turn}
  - play: e4
  - expect:
      turn: black
  - reject: {move: [d2d4, e4e5], because: chess.move.turn}
  - play: e5
  - expect:
      turn: white
