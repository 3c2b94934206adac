name: The opponent offers a draw
game: chess
covers: [lichess-api.client.draw-offer]
steps:
  - bot-moves: 1
  - opponent-moves
  - offer-draw
  - bot-moves: 2
