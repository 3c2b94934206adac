name: SAN is written for a bishop and a b-pawn that can take on one square
game: chess
covers: [chess.san.move]
start: 7k/8/8/8/2p5/1P1B4/8/K7 w - - 0 1
steps:
  - san: {b3c4: bxc4, d3c4: Bxc4}
  - play: Bxc4
