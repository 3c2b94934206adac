name: The opponent proposes a takeback
game: chess
covers: [lichess-api.client.takeback]
steps:
  - bot-moves: 2
  - mock: propose-takeback
  - wait: 1s
  - bot-moves: 2
