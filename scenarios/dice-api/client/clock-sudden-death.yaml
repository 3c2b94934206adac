name: A game has a clock with sudden death
game: dice
covers: [dice-api.client.clock]
clock: 1m
steps:
  - bot-moves: 2
