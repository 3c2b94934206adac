name: Challenges come for every variant
game: chess
covers: [lichess-api.client.challenges, lichess-api.client.parameters]
mock: {first-challenges: variants}
steps:
  - bot-moves: 1
