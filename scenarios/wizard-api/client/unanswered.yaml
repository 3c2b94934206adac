name: A move is played, but never answered
game: wizard
covers: [wizard-api.client.timeout, wizard-api.client.time-limit]
steps:
  - bot-moves: 2
  - fault: unanswered,on=/move,times=1
  - bot-moves: 2
