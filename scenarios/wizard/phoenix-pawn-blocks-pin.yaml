name: A pinned piece may take a phoenix whose pawn then blocks the pin
game: wizard
covers: [wizard.phoenix.king-safety]
steps:
  - play: d4 e5 dxe5 d6 exd6 Nf6 dxc7 Qe7 Qd2 Nd5 Qf4 a6 Be3 a5 Na3 h6 f4=E Kd7 Rd1
  - reject: {move: d5b4, because: wizard.chess.check}
  - play: Nxf4
  - expect:
      notation: Nxf4~d2=P
