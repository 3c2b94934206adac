name: A pawn swapped back to its first rank may advance two squares
game: wizard
covers: [wizard.pawn.double-step]
steps:
  - play: e3 e6 Bc4 Be7 a3 a6 h3 h6 c4=A b6 Ae2 Ra7 A@e3 Ra8 Af4 Ra7 e2e4
