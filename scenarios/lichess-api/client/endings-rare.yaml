name: Games end with rare statuses
game: chess
covers: [lichess-api.client.next-game]
steps:
  - bot-moves: 1
  - mock: end-draw
  - mock: offer-game
  - bot-moves: 1
  - mock: end-cheat
  - mock: offer-game
  - bot-moves: 1
  - mock: end-unknown-finish
  - mock: offer-game
  - bot-moves: 1
  - mock: end-insufficient-material
  - mock: offer-game
  - bot-moves: 1
