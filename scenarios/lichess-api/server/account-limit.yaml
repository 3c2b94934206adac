name: The account is read too often
game: chess
covers: [lichess-api.limit.account]
# Making the actor reads it once.
actors: [alice]
steps:
  - &read {request: {get: /api/account, as: alice}}
  - *read
  - *read
  - *read
  - *read
  - *read
  - *read
  - *read
  - *read
  - *read
  - *read
  - *read
  - *read
  - *read
  - *read
  - *read
  - *read
  - *read
  - *read
  - *read
  - *read
  - *read
  - *read
  - *read
  - *read
  - *read
  - *read
  - *read
  - *read
  - expect: {response: 200}
  - *read
  - expect: {response: 429}
