name: The game is in a tournament
game: chess
covers: [lichess-api.client.optional-fields]
mock: {running: tournament}
steps:
  - bot-moves: 1
