name: A turn is answered with 409
game: dice
covers: [dice-api.client.refusal]
steps:
  - bot-moves: 1
  - requires: move-requests
  # As if a copy of its request had got there first.
  - fault: {on: /move$, status: 409, json: {applied: false, version: null, reason: not your turn}, takes-effect: true}
  - bot-moves: 2
