name: The bot has the first move
game: chess
covers: [lichess-api.client.game-full]
mock: {side: white}
steps:
  - bot-moves: 1
