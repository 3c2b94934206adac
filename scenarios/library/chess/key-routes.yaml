name: A position has one key by any route
game: chess
covers: [chess.key.equal]
steps:
  - play: e4 e5 Nf3 Nc6 Bc4 Bc5 O-O Nf6 Nc3 O-O Nb1 Nb8 Nc3 Nc6 Nd5 Nxd5 exd5 e4 d4 exd3 dxc6 dxc2 cxb7 cxd1=N bxa8=Q
