name: Comments come between events
game: wizard
covers: [wizard-api.client.stream-comments]
mock: {side: black, opponent-after: 0s}
steps:
  - bot-moves: 2
  - requires: stream
  - fault: heartbeats
  - bot-moves: 1
