name: A move gets 429
game: chess
covers: [lichess-api.client.backoff]
steps:
  - bot-moves: 1
  - fault: bare-rate-limit,on=/move/,times=2
  - opponent-moves
  - wait: 5s
