name: Text that names no legal move is refused
game: chess
covers: [chess.san.read-illegal]
steps:
  - parse: {e5: illegal, Nf4: illegal, Bc4: illegal, Ke2: illegal, exd3: illegal, O-O: illegal, Ncf3: illegal, Nf33: illegal, e9: illegal}
  - play: e4 e6 d4 a6 Nc3 Bb4
  - parse: {Nd5: illegal, Nce2: illegal, Ne2: g1e2}
  - play: e5 d5 h3 h6
  - parse: {exd6: illegal}
  - play: Nf3
