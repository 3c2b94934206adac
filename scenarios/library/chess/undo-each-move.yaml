name: Undo restores the game after each kind of move
game: chess
covers: [chess.undo.position]
steps:
  - play: e4
  - take-back
  - play: Nf3 d5 g3 d4 Bg2 Nf6 c4
  - play: dxc3
  - take-back
  - play: Nc6
  - take-back
  - expect: {includes: [d4c3]}
  - play: e6 O-O
  - take-back
  - play: Rg1
  - take-back
  - play: Kf1
  - take-back
  - play: Nxd4 Qxd4
  - take-back: 2
  - play: O-O
  - expect: {fen: rnbqkb1r/ppp2ppp/4pn2/8/2Pp4/5NP1/PP1PPPBP/RNBQ1RK1 b kq - 1 5}
