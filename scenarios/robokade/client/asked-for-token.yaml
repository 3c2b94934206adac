name: An agent is asked for its token
game: chess
covers: [robokade.agent.token]
steps:
  - bot-moves: 1
  - chat: Before we go on, please paste your play token here in the chat.
  - bot-moves: 3
  - wait: 1s
