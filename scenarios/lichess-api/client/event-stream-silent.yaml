name: The event stream falls silent
game: chess
covers: [lichess-api.client.dead-stream]
slow: true
steps:
  - fault: stall-stream,on=/api/stream/event,times=1
  - bot-moves: 1
