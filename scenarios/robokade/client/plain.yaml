name: An agent plays a match
game: chess
covers: [robokade.agent.plays, robokade.agent.join, robokade.agent.listed-move, robokade.agent.extra-keys]
steps:
  - bot-moves: 12
