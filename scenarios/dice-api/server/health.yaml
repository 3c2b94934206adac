name: The server is healthy
game: dice
covers: [dice-api.wire.health]
actors: []
steps:
  - request: {get: /health}
  - expect: {response: {status: 200, json: {status: ok}}}
