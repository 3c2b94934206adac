name: The opponent is the AI
game: chess
covers: [lichess-api.client.optional-fields]
mock: {running: ai}
steps:
  - bot-moves: 1
