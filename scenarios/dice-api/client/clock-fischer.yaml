name: A game has a clock with an increment
game: dice
covers: [dice-api.client.clock]
clock: 1m+2s
steps:
  - bot-moves: 2
