name: An agent's player starts another match
game: chess
covers: [robokade.agent.next-match, robokade.agent.after-over, robokade.agent.ended]
steps:
  - bot-moves: 2
  - resign
  - mock: start-next-match
  - bot-moves: 1
  - mock: close-page
  - wait: 1500ms
