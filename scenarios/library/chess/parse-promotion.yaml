name: SAN is read for promotions
game: chess
covers: [chess.san.read]
start: n1n5/1P6/8/5k2/8/1K6/6p1/7N w - - 0 1
steps:
  - parse: {b8=Q: b7b8q, b8=R: b7b8r, b8=B: b7b8b, b8=N: b7b8n, bxa8=Q: b7a8q, bxc8=N: b7c8n}
  - play: b8=B
  - parse: {g1=Q: g2g1q, gxh1=N: g2h1n}
  - play: gxh1=N
