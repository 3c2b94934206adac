name: The game stream is cut in mid-game
game: chess
covers: [lichess-api.client.reconnect-game]
steps:
  - bot-moves: 1
  - fault: cut-stream,on=/game/stream/,times=1
  - bot-moves: 1
