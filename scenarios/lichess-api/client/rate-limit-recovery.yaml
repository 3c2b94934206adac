name: Play goes on a minute after a 429
game: chess
covers: [lichess-api.client.recovery]
slow: true
steps:
  - bot-moves: 1
  - fault: bare-rate-limit,on=/move/,times=1
  - bot-moves: 1
