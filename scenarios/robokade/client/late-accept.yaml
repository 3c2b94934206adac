name: An agent waits for Accept, and moves second
game: chess
covers: [robokade.agent.plays]
# The agent's first wait runs out before Accept comes.
mock: {seats: "bot:easy,agent", late-accept: true}
steps:
  - bot-moves: 4
