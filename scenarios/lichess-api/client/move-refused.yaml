name: A move gets 400
game: chess
covers: [lichess-api.client.refusal]
steps:
  - bot-moves: 1
  # As if a copy of its request had got there first.
  - fault: {on: /move/, status: 400, json: {error: "Not your turn, or game already over"}, takes-effect: true}
  - bot-moves: 2
