name: The fifty moves are counted across a power cut
game: chess
# The manual does not list the count among what is saved, so a board that loses it is only warned.
covers: [openchess.save.fifty-moves]
steps:
  - play: Nf3 Nf6 e4 e5 Nd4 Na6 Nf5 Bb4 Nd4 Bc5 Qg4 Bb4 Bc4 Be7 Nc6 Rf8 Qd1 Rh8 Rf1 Nb8
  - play: Na5 Nh5 Qe2 Bg5 Bb3 Ke7 Qe3 Rg8 Nc4 Rh8 Kd1 Rg8 Qe2 Na6 Re1 Rh8 Qf3 Nf4 Re2 Ng6
  - play: Qg4 Nh4 Nb6 Kf8 Re3 Nc5 Nd5 Na4 Rd3 Qe8 Ne3 Bh6 Qg5 Rb8 Na3 Nf3 Nf1 Nh4 Ke1 Nc3
  - power: cycle
  - play: Qf4 Nf5 Rh3 Nd1 Bc4 Ng3 Ne3 Nc3 Qg5 Nd1 Nb1 Nh5 Bb3 Qd8 Nd5 Nf4 Kf1 Nc3 Ke1 Nb5
  - play: Ne3 Ke8 Nc4 Ng6 Re3 Rf8 Qf4 Nd6 Rg3 Ra8 Nba3 Rh8 Rd3 Rg8 Na5 Ne7 Ba4 Kf8 Qf5 Bf4
  - play: Nc6 Rh8 Ke2 Qe8
