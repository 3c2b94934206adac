name: Small trees come inline
game: dice
covers: [dice-api.client.webhook-answer, dice-api.client.play]
mock: {inline-cap: 1000}
steps:
  - bot-moves: 2
