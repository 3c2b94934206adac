name: An agent is told WAIT_UPDATE
game: chess
covers: [robokade.agent.wait-update]
steps:
  - bot-moves: 1
  - mock: answer-wait-update
  - bot-moves: 2
