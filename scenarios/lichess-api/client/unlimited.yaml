name: A game has no time limit
game: chess
covers: [lichess-api.client.no-clock]
mock: {time: unlimited}
steps:
  - bot-moves: 1
