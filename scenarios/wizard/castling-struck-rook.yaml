name: A rook struck on its corner ends that right
game: wizard
covers: [wizard.castling.power-capture]
steps:
  - play: Nh3 a6 Nf4 b6 a3 Nc6 b3 Nb8 f4=H Nc6 Hh3 Nb8 Hg5 Nc6 Hxh7 Nb8 Hxh8!
  - expect:
      fen: rnbqkbn1/2pppppH/pp6/8/8/PP6/2PPPPPP/RNBQKB1R b KQq - 0 9
