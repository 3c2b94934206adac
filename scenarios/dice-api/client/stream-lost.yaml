name: The stream is closed, then cut
game: dice
covers: [dice-api.client.reconnect, dice-api.client.play]
steps:
  - bot-moves: 2
  - requires: game-stream
  - fault: close-stream,on=/bot/game/stream/,times=1
  - bot-moves: 1
  - requires: game-stream
  - fault: cut-stream,on=/bot/game/stream/,times=1
  - bot-moves: 1
