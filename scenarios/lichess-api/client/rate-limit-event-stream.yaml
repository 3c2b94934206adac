name: The event stream gets 429
game: chess
covers: [lichess-api.client.backoff]
steps:
  - fault: rate-limit,on=/api/stream/event,times=2
  - wait: 5s
