name: The client is stopped during a game
game: wizard
covers: [wizard-api.client.quit]
mock: {side: black, opponent-after: 0s}
steps:
  - bot-moves: 2
  - stop-bot
  - bot-sends: {to: /resign, clause: wizard-api.client.quit}
