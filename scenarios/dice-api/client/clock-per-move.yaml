name: A game has a clock with a budget for each turn
game: dice
covers: [dice-api.client.clock]
clock: 15s/move
steps:
  - bot-moves: 2
