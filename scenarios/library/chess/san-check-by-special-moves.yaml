name: SAN is written for checks by castling, promotion and discovery
game: chess
covers: [chess.san.check]
start: 5k2/1P6/8/8/1N6/B7/8/4K2R w K - 0 1
steps:
  - san: {e1g1: O-O+, b7b8q: b8=Q+, b7b8b: b8=B, b4d3: Nd3+, b4d5: Nd5+}
  - play: O-O+
