name: A move is never answered
game: chess
covers: [lichess-api.client.timeout]
slow: true
steps:
  - bot-moves: 1
  - fault: lost-request,on=/move/,times=1
  - bot-moves: 1
