name: A webhook's answer is lost, and the delivery comes again
game: dice
covers: [dice-api.client.webhook-retry]
steps:
  - bot-moves: 1
  - requires: webhook
  - requires: retries
  - mock: lose-next-answer
  - bot-moves: 1
