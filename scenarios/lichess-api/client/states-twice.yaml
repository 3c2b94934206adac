name: States come twice
game: chess
covers: [lichess-api.client.once]
steps:
  - bot-moves: 1
  - fault: repeated-state,on=/game/stream/
  - bot-moves: 1
  - wait: 400ms
  - bot-moves: 1
  - wait: 400ms
