name: Before the first roll it is nobody's turn
game: dice
covers: [dice-api.move.turn]
steps:
  - request: {post: /bot/game/$game/move, as: black, json: {moves: [e7e5]}}
  - expect:
      response: {status: 409, json: {applied: false, reason: not your turn}}
