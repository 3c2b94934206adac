name: SAN is read for a bishop and a b-pawn that can take on one square
game: chess
covers: [chess.san.read]
start: 7k/8/8/8/2p5/1P1B4/8/K7 w - - 0 1
steps:
  - parse: {bxc4: b3c4, Bxc4: d3c4}
  - play: Bxc4
