name: A move is lost on the way
game: wizard
covers: [wizard-api.client.timeout, wizard-api.client.time-limit]
mock: {side: black, opponent-after: 0s}
steps:
  - bot-moves: 2
  - fault: lost-request,on=/move,times=1
  - bot-moves: 1
