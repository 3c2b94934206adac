name: Events come in pieces
game: dice
covers: [dice-api.client.chunks]
steps:
  - fault: [split-events, split-characters]
  - bot-moves: 1
  - requires: stream
  - bot-moves: 1
