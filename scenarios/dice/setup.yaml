name: A DFEN is loaded with its targets, and written with its dice sorted and cased
game: dice
covers: [dice.setup.dfen]
start: {fen: r3k2r/8/8/8/Pp1pP3/8/8/R3K2R b Kq a3e3 0 12 KnP}
steps:
  - expect:
      fen: r3k2r/8/8/8/Pp1pP3/8/8/R3K2R b Kq a3e3 0 12 pnk
  - play: b4a3 e8d8
  - expect:
      fen: r2k3r/8/8/8/3pP3/p7/8/R3K2R w K - 1 13
