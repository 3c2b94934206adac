name: Events come twice
game: dice
covers: [dice-api.client.once]
mock: {first-roll-in: snapshot-and-event}
steps:
  - bot-moves: 1
  - requires: game-stream
  - fault: repeated-state,on=/bot/game/stream/
  - wait: 400ms
  - bot-moves: 1
  - wait: 400ms
  - bot-moves: 1
