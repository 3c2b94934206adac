name: Fool's mate ends the game
game: chess
covers: [chess.end.checkmate]
clock: 3m
steps:
  - play: f3 e5
  - wait: 2s
  - play: g2g4
  - expect:
      clocks: {white: 2m58s, black: 3m}
  - reject: e8e6
  - play: Qh4#
  - expect:
      fen: rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3
      outcome: {winner: black, reason: checkmate}
