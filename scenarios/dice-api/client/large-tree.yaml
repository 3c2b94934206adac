name: A tree is too large to inline
game: dice
covers: [dice-api.client.fallback]
# Three pawn dice allow over three thousand openings.
mock: {first-rolls: [P P P]}
steps:
  - bot-moves: 1
