name: A game with no faults
game: dice
covers:
  - dice-api.client.play
  - dice-api.client.auth
  - dice-api.client.token-private
  - dice-api.client.body
  - dice-api.client.seed
  - dice-api.client.seed-in-time
  - dice-api.client.legal
  - dice-api.client.turn
  - dice-api.client.fallback
  - dice-api.client.webhook-handshake
  - dice-api.client.webhook-answer
  - dice-api.client.webhook-signature
steps:
  - bot-moves: 1
  - mock: forge-delivery
  # So that a poll finds a roll that is not the bot's.
  - mock: show-opponent-rolls
  - bot-moves: 5
