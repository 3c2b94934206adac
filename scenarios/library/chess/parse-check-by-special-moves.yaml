name: SAN is read for checks by castling, promotion and discovery
game: chess
covers: [chess.san.read]
start: 5k2/1P6/8/8/1N6/B7/8/4K2R w K - 0 1
steps:
  - parse: {O-O+: e1g1, b8=Q+: b7b8q, b8=B: b7b8b, Nd3+: b4d3, Nd5+: b4d5}
  - play: O-O+
