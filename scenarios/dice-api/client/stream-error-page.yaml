name: A reconnection meets an error page
game: dice
covers: [dice-api.client.error-page]
steps:
  - bot-moves: 1
  - requires: game-stream
  - fault: ["error-page,on=/bot/game/stream/,times=1", "close-stream,on=/bot/game/stream/,times=1"]
  - bot-moves: 1
