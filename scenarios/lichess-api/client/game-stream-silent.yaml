name: The game stream falls silent
game: chess
covers: [lichess-api.client.dead-stream]
slow: true
steps:
  - bot-moves: 1
  - fault: stall-stream,on=/game/stream/,times=1
  - bot-moves: 1
