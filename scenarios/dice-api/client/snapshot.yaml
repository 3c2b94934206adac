name: Only the snapshot shows a roll
game: dice
covers: [dice-api.client.snapshot]
mock: {first-roll-in: snapshot}
steps:
  - bot-moves: 1
  - requires: game-stream
