name: Unusual challenges come, and are cancelled
game: chess
covers: [lichess-api.client.challenges, lichess-api.client.parameters]
mock: {first-challenges: unusual}
steps:
  - bot-moves: 1
