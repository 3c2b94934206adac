name: A game has days for each turn
game: chess
covers: [lichess-api.client.no-clock]
mock: {time: correspondence}
steps:
  - bot-moves: 1
