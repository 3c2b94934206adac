name: SAN that fits two moves is refused
game: chess
covers: [chess.san.read-ambiguous]
start: 6k1/8/7r/R7/7r/p4N2/8/RNK5 w - - 0 1
steps:
  - parse: {Nd2: illegal, Rxa3: illegal, Raxa3: illegal, Nbd2: b1d2}
  - play: Nbd2
  - parse: {Rh5: illegal}
  - play: R6h5
