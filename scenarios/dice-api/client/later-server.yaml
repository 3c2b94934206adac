name: The later server inlines no tree, and offers a draw
game: dice
covers: [dice-api.client.fallback, dice-api.client.draw-offer]
mock: {server: s2}
steps:
  - bot-moves: 1
  - requires: opponent
  - offer-draw
  - bot-moves: 1
