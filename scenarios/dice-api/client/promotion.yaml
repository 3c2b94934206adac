name: A pawn promotes
game: dice
covers: [dice-api.client.promotion]
start: 8/PP6/7k/8/8/K7/6pp/8 w - - 0 1
mock: {first-rolls: [P any any, P any any]}
steps:
  - bot-moves: 1
