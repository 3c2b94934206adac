name: A finished game is dropped at once
game: dice
covers: [dice-api.game.dropped]
steps:
  - roll: NBK
  - resign: white
  - request: {get: /games/$game}
  - expect:
      response: {status: 404}
  - request: {get: /games/$game/history, as: nobody}
  - expect:
      response: {status: 200, json: {result: -1, termination: resign}}
