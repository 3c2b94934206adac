name: A challenge is gone when the bot accepts it
game: chess
covers: [lichess-api.client.refusal]
steps:
  - fault: {on: /accept, status: 404, json: {error: Not found}}
  - bot-moves: 1
