name: A reconnection is rate limited
game: wizard
covers: [wizard-api.client.backoff]
steps:
  - bot-moves: 2
  - requires: stream
  - fault: ["bare-rate-limit,on=/events,times=1", "close-stream,times=1"]
  - bot-moves: 1
