name: Swapping a pawn resets the halfmove clock, and swapping a knight does not
game: wizard
covers: [wizard.jester.halfmove]
steps:
  - play: e3 e6 Bc4 Be7 a3 a6 h3 h6 c4=A b6 Af1 Ra7 A@g1
  - expect:
      fen: 1nbqk1nr/r1ppbpp1/pp2p2p/8/8/P3P2P/1PPP1PP1/RNBQKNAR b KQk - 3 7
  - play: Ra8 Ah2 Ra7 A@h3
  - expect:
      fen: 1nbqk1nr/r1ppbpp1/pp2p2p/8/8/P3P2A/1PPP1PPP/RNBQKN1R b KQk - 0 9
