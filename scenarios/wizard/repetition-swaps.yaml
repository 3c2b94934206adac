name: Swapping a pawn to and fro repeats the position
game: wizard
covers: [wizard.repetition.resets, wizard.end.fivefold]
steps:
  - play: e3 e6 Bc4 Be7 a3 a6 h3 h6 c4=A b6 Ab3 Nf6 A@a3 Ng8 A@b3 Nf6 A@a3 Ng8 A@b3 Nf6
  - expect:
      claims: [threefold]
  - play: A@a3 Ng8 A@b3 Nf6 A@a3 Ng8 A@b3
  - expect:
      outcome: {winner: null, reason: fivefold_repetition}
