name: A new event stream announces the game again
game: chess
covers: [lichess-api.client.replay]
steps:
  - bot-moves: 1
  - mock: close-event-stream
  - requires: event-stream
  - wait: 1s
  - bot-moves: 2
  - wait: 400ms
