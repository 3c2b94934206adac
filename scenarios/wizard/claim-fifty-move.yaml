name: Fifty quiet moves may be claimed
game: wizard
covers: [wizard.claim.fifty-move, wizard.end.only]
steps:
  - play: e3 e6 d3 d6 Nd2 Qe7 Nh3 Kd8 Qe2 Ke8 Qf3 Kd8 Rb1 Qe8 Be2 Nd7 Kd1 Ngf6 Qg3 Ng8 Bf1 Rb8 Ke1 Ke7 Kd1 Nh6
  - play: Ng1 Nb6 Ra1 Ra8 Nb1 Rb8 Nh3 Na8 Ke2 Qd7 Ng1 Qd8 Nd2 Kf6 Nb3 Qe7 Rb1 Qd8 Kd2 Be7 Ke2 Rg8 Qh3 Qd7 Kf3
  - play: Qd8 Qg3 Re8 Nd2 Ng8 Nh3 Qd7 Be2 Bd8 Bd1 Be7 Ng1 Nb6 Nf1 Rf8 Qh3 Bd8 Ne2 Kg6 Nd2 Ne7 Ng1 Kf6 Qg3 Ng6
  - play: Ne2 Qe8 Rf1 Qd7 Re1 Ke7 Nf1 Ke8 Qh3 Nh8 Ng1 Bf6 Nd2 Rg8 Nf1 Qe7 Kg3 Qf8 Bf3 Bd8 Re2 Be7 Nd2 Kd8 Nb3
  - play: Qe8 Bd2
  - expect:
      claims: []
  - play: Na8
  - expect:
      claims: [fifty-move]
      outcome: none
  - claim-draw
  - expect:
      outcome: {winner: null, reason: fifty_moves}
