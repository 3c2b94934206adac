name: Blank lines come between events
game: chess
covers: [lichess-api.client.blank-lines]
steps:
  - fault: heartbeats,on=/api/stream/event
  - bot-moves: 1
  # A game stream always starts with `gameFull`.
  - fault: heartbeats,on=/game/stream/
  - bot-moves: 1
