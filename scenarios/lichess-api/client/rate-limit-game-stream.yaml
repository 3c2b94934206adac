name: A game stream gets 429
game: chess
covers: [lichess-api.client.backoff]
steps:
  - fault: bare-rate-limit,on=/game/stream/,times=2
  - bot-moves: 0
  - wait: 4s
