name: SAN is written for promotions
game: chess
covers: [chess.san.promotion]
start: n1n5/1P6/8/5k2/8/1K6/6p1/7N w - - 0 1
steps:
  - san: {b7b8q: b8=Q, b7b8r: b8=R, b7b8b: b8=B, b7b8n: b8=N, b7a8q: bxa8=Q, b7c8n: bxc8=N}
  - play: b8=B
  - san: {g2g1q: g1=Q, g2h1n: gxh1=N}
  - play: gxh1=N
