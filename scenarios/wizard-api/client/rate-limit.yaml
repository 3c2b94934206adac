name: Requests are rate limited
game: wizard
covers: [wizard-api.client.backoff, wizard-api.client.retry-after]
steps:
  - bot-moves: 2
  - fault: bare-rate-limit,on=/move,times=1
  - bot-moves: 1
  - fault: rate-limit,on=/move,times=1
  - bot-moves: 1
  - fault: bare-rate-limit,on=/state,times=1
  - bot-moves: 1
