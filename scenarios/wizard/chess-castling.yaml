name: Kings castle on either wing, but not across an attack
game: wizard
covers: [wizard.chess.castling]
steps:
  - play: g3 d5 Bg2 Nc6 Nf3 b6 e3 Ba6
  - reject: {move: e1g1, because: wizard.chess.castling}
  - play: d3 Qd7 O-O O-O-O
  - expect:
      fen: 2kr1bnr/p1pqpppp/bpn5/3p4/8/3PPNP1/PPP2PBP/RNBQ1RK1 w - - 3 7
