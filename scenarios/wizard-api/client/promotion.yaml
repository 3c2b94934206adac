name: Only a promotion is legal
game: wizard
covers: [wizard-api.client.promotion]
# The king has no move, and the pawn is on the seventh rank.
start: 8/P7/8/4b3/8/8/5k2/7K w - - 1 61
steps:
  - bot-moves: 1
