name: The answer to a move comes late
game: chess
covers: [lichess-api.client.one-request]
steps:
  - bot-moves: 1
  - fault: late-answer,on=/move/,times=1
  - bot-moves: 2
  - wait: 1s
