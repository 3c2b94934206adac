name: SAN is written for a twin that is pinned, and may or may not reach the square
game: chess
covers: [chess.san.pin]
start: 4r2k/8/8/R7/8/8/4R3/4K3 w - - 0 1
steps:
  - san: {a5e5: Rae5, e2e5: Ree5, a5a2: Ra2}
  - play: Ra2
