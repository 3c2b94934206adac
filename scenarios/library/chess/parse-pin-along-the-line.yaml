name: SAN is read for a twin that is pinned, and may or may not reach the square
game: chess
covers: [chess.san.read-disambiguation]
start: 4r2k/8/8/R7/8/8/4R3/4K3 w - - 0 1
steps:
  - parse: {Rae5: a5e5, Ree5: e2e5, Ra2: a5a2}
  - play: Ra2
