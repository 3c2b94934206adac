name: The stream falls silent
game: dice
covers: [dice-api.client.dead-stream]
slow: true
steps:
  - bot-moves: 1
  - requires: game-stream
  - fault: stall-stream,on=/bot/game/stream/,times=1
  - bot-moves: 1
