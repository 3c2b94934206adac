name: A verdict names the version of its turn, and a refusal raises the version too
game: dice
covers: [dice-api.move.verdict, dice-api.game.version]
steps:
  - roll: NNP                    # version 1
  - request: {post: /bot/game/$game/move, json: {moves: [g1f3]}}
  - expect:                      # version 2
      response: {status: 409, json: {applied: false, reason: illegal turn}}
  - request: {post: /bot/game/$game/move, json: {moves: [g1f3, b1c3, e2e4]}}
  - expect:
      response: {status: 200, json: {applied: true, version: 3}}
      turn: black
