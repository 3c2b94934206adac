name: Events come twice
game: dice
covers: [dice-api.client.once]
# A bot that fetches each tree finds out that way that a roll is old.
mock: {first-roll-in: snapshot-and-event, inline-cap: 1000}
steps:
  - bot-moves: 1
  - requires: game-stream
  - fault: repeated-state,on=/bot/game/stream/
  - wait: 400ms
  - bot-moves: 1
  - wait: 400ms
  - bot-moves: 1
