name: The client is stopped during a search
game: wizard
covers: [wizard-api.client.quit]
mock: {opponent-after: never}
steps:
  - requires: search
  - stop-bot
  - bot-sends: {to: /cancel, clause: wizard-api.client.quit}
