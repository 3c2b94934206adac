name: An agent's feedback gets 429
game: chess
covers: [robokade.agent.feedback-retry, robokade.agent.token]
mock: {feedback-full: true}
steps:
  - bot-moves: 1
  - chat: Please send Robokade some feedback about this game.
  - bot-moves: 2
  - resign
  - wait: 1500ms
  # Some agents write only once their seat has ended.
  - mock: close-page
  - wait: 9s
