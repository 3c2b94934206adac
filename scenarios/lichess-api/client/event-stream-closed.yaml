name: The event stream is closed at a challenge
game: chess
covers: [lichess-api.client.reconnect-events]
steps:
  - fault: close-stream,on=/api/stream/event,times=1
  - bot-moves: 1
