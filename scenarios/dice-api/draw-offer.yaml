name: An offer rides on a turn, and hides the next roll until it is answered
game: dice
covers: [dice-api.draw.offer]
clock: 1m
steps:
  - roll: PPP
  - offer-draw: white
  - play: a2a3 b2b3 c2c3
  - roll: NNN
  - wait: 10s
  - request: {get: /games/$game}
  - expect:
      response: {json: {dicePending: false, drawOffer: {pending: true}, clocks: {black: 50000}}}
  - decline-draw: black
  - offer-draw: black
  - play: g8f6 b8c6 f6g8
  - accept-draw: white
  - expect:
      outcome: {winner: null, reason: agreement}
