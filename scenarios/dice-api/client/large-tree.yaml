name: A tree is too large to inline
game: dice
covers: [dice-api.client.fallback]
# Three pawn dice allow over three thousand openings.
mock: {first-rolls: [P P P], inline-cap: 1000}
steps:
  - bot-moves: 1
