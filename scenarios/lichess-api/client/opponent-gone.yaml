name: The opponent leaves and comes back
game: chess
covers: [lichess-api.client.opponent-gone]
steps:
  - bot-moves: 1
  - mock: opponent-leaves
  - wait: 300ms
  - mock: opponent-returns
  - bot-moves: 1
