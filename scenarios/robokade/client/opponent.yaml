name: An agent is its player's opponent
game: chess
covers: [robokade.agent.opponent]
mock: {seats: "agent:opponent,human"}
steps:
  - bot-moves: 8
