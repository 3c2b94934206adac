name: No swap puts a pawn on the first rank
game: wizard
covers: [wizard.jester.pawn-end-rank]
steps:
  - play: e3 e6 Bc4 Be7 a3 a6 h3 h6 c4=A b6 Af1 Ra7
  - reject: {move: f1f2, because: wizard.jester.pawn-end-rank}
  - expect:
      includes: [f1g1]
