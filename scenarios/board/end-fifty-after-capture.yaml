name: A capture starts the fifty moves again
game: chess
covers: [openchess.end.fifty-moves, openchess.end.only]
steps:
  - play: e4 e5 Nf3 Nc6 Nxe5 Nxe5 Rg1 Nf6 Ba6 Nd5 Nc3 Ba3 Rh1 Rb8 Na4 Nc3 Bb5 Bd6 Bf1 Ba3
  - play: Qf3 Nc4 Rb1 Ne5 Bd3 Nb5 Rg1 Ra8 Nc5 Rg8 Qe3 Nd4 Qe2 Nc4 Qf3 Nb6 Qh5 Ne2 Qh4 Qe7
  - play: Qg5 Rh8 Qe5 Qe6 Qd5 Ke7 Kd1 Qg4 Bb5 Qh4 Ra1 Qh3 Qd3 Qh5 Qf3 Nd4 Re1 Nb3 Qg4 Qd5
  - play: Qg6 Qd6 Be2 Kf8 Bh5 Qd3 Rg1 Na4 Rf1 Qd5 Rh1 Nd4 Rg1 Qc4 Nd3 Qa6 Be2 Nb3 Rb1 Nd4
  - play: Ne1 Nc6 Qg3 Nd4 Nd3 Bb4 Qf4 Nc5 Ke1 Qe6 Bd1 Qh3 Qe3 Qf3 Kf1 Ba3 Ne1 Qf6 Bh5 Nce6
  - play: Qg5 Nf4 Nf3 Qc6 Qh6 Be7
