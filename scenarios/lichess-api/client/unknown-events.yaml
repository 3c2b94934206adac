name: Events of an unknown type come on both streams
game: chess
covers: [lichess-api.client.unknown]
steps:
  - bot-moves: 1
  - mock: send-unknown-events
  - bot-moves: 1
