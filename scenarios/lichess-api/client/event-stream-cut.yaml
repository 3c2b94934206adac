name: The event stream is cut at a challenge
game: chess
covers: [lichess-api.client.reconnect-events]
steps:
  - fault: cut-stream,on=/api/stream/event,times=1
  - bot-moves: 1
