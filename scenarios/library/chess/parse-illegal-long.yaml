name: An illegal move is refused when its square of origin is given too
game: chess
covers: [chess.san.read-illegal]
start: 4k3/8/8/8/8/4p3/7P/4K1N1 w - - 0 1
steps:
  - parse: {e1f2: illegal, Ke1f2: illegal, Ke1-f2: illegal, Ng1g3: illegal, Nb1f3: illegal, h2h5: illegal}
  - play: Nf3
