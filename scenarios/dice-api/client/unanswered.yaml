name: A move is never answered
game: dice
covers: [dice-api.client.timeout]
slow: true
steps:
  - bot-moves: 1
  - requires: move-requests
  - fault: unanswered,on=/move$,times=1
  - bot-moves: 2
