name: A challenge to oneself is refused
game: dice
covers: [dice-api.challenge.self, dice-api.wire.message]
actors: [alice]
steps:
  - request: {post: /bot/challenge, as: alice, json: $alice.bot}
  - expect: {response: 400}
