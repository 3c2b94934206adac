name: The bot is killed and started again in mid-game
game: dice
covers: [dice-api.client.restart]
mock: {give-token: true}
steps:
  - bot-moves: 1
  - restart-bot
  - requires: same-identity
  - bot-moves: 1
