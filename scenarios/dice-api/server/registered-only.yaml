name: An anonymous bot has no capacity and no new token
game: dice
covers: [dice-api.identity.registered-only]
actors: [alice]
steps:
  - request: {post: /bot/capacity, as: alice, json: {maxConcurrentGames: 2}}
  - expect: {response: 403}
  # Last, since a server that wrongly obeys voids a token that other cases use.
  - request: {post: /bot/token, as: alice}
  - expect: {response: 403}
