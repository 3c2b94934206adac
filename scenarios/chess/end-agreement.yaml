name: A draw offer ends the game only when it is accepted
game: chess
covers: [chess.end.agreement, chess.end.final]
steps:
  - play: e4
  - offer-draw: white
  - decline-draw: black
  - expect:
      outcome: none
  - play: e5
  - offer-draw: black
  - accept-draw: white
  - expect:
      outcome: {winner: null, reason: agreement}
  - reject: {move: g1f3, because: chess.end.final}
