name: Games end before both sides have played on
game: chess
covers: [lichess-api.client.next-game]
steps:
  - bot-moves: 1
  - mock: end-aborted
  - mock: offer-game
  - bot-moves: 1
  - mock: end-no-start
  - mock: offer-game
  - bot-moves: 1
  - mock: end-timeout
  - mock: offer-game
  - bot-moves: 1
  - mock: end-outoftime
  - mock: offer-game
  - bot-moves: 1
