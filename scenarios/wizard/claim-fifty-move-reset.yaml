name: An upgrade ends the claim of fifty moves
game: wizard
covers: [wizard.claim.fifty-move, wizard.fen.halfmove]
start: {fen: r3k3/8/8/8/2R5/8/8/4K3 b - - 99 80, charge: [3, 0, 0, 0]}
steps:
  - play: Kd8
  - expect:
      claims: [fifty-move]
      outcome: none
  - play: c4=T
  - expect:
      claims: []
