name: Turns get no verdict
game: dice
covers: [dice-api.client.no-verdict, dice-api.client.reread]
steps:
  - bot-moves: 1
  - requires: move-requests
  - fault: {on: /move$, status: 202, takes-effect: true}
  - bot-moves: 2
  - fault: {on: /move$, status: 504, json: the game server did not answer, takes-effect: true}
  - bot-moves: 2
