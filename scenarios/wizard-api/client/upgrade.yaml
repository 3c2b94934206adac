name: Only an upgrade is legal
game: wizard
covers: [wizard-api.client.upgrade]
# The king has no move, and the blocked pawn is ready.
start: {fen: 4t1h1/w3e3/8/2p1a3/2P5/8/5g2/7K w - - 1 61, charge: [3, 0, 2, 0]}
steps:
  - bot-moves: 2
