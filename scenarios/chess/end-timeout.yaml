name: A player whose time runs out loses
game: chess
covers: [chess.end.timeout, chess.end.final]
clock: 3m
steps:
  - play: e4
  - wait: 2m59s
  - expect:
      outcome: none
  - wait: 1s
  - expect:
      clocks: {white: 3m, black: 0s}
      outcome: {winner: white, reason: timeout}
  - reject: {move: e7e5, because: chess.end.final}
