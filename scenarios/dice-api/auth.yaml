name: A request is checked for its token, then its body, then its game
game: dice
covers: [dice-api.wire.order]
steps:
  - request: {post: /bot/game/no-such-game/move, as: nobody, body: "{"}
  - expect:
      response: {status: 401}
  - request: {post: /bot/game/no-such-game/move, body: "{"}
  - expect:
      response: {status: 400}
  - request: {post: /bot/game/no-such-game/move, json: {moves: [e2e4]}}
  - expect:
      response: {status: 404}
