name: Blank lines come between events
game: dice
covers: [dice-api.client.keep-alive]
steps:
  - fault: heartbeats
  - bot-moves: 1
  - requires: stream
  - bot-moves: 1
