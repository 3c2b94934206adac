name: An agent coaches
game: chess
covers: [robokade.agent.coach, robokade.agent.advice]
mock: {seats: "human:coach,bot:easy"}
steps:
  - requires: question
  - bot-sends: {to: [say, act], clause: robokade.agent.advice}
  - wait: 1500ms
