name: A game is running when the bot starts
game: chess
covers: [lichess-api.client.resume]
mock: {moves: d4 d5}
steps:
  - bot-moves: 2
