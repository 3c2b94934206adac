name: Events arrive ragged
game: wizard
covers: [wizard-api.client.stream-chunks]
mock: {side: black, opponent-after: 0s}
steps:
  - bot-moves: 2
  - requires: stream
  - fault: split-events
  - bot-moves: 1
  - fault: none
  - fault: split-characters
  - bot-moves: 1
