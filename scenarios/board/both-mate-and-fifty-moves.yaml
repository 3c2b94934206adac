name: A mate with the last of the fifty moves is no draw
game: chess
covers: [openchess.end.checkmate]
steps:
  - play: g4 e6 f3 e5 Nc3 Ne7 Nh3 Ng8 Rg1 Na6 Ng5 Ne7 Nce4 Nd5 Rh1 Nab4 Ng3 Nf6 N3e4 Nbd5
  - play: Ne6 Nf4 Ng3 N6h5 Rg1 Ng6 Rg2 Ne7 Rg1 Nf4 Rb1 Rg8 Ra1 Nc6 Ng5 Ne7 Rb1 Ne6 Nf5 Nd4
  - play: Rg2 Ne6 Nh3 Nf4 Ra1 Nh5 Ng5 Nf6 Ng3 Ne4 Nh3 Nc3 Nh1 Na4 N3f2 Nf5 Rg1 Ng3 Nh3 Rh8
  - play: N3f2 Nh5 Rg2 Rg8 Ne4 Nc3 Rg1 Nf6 Rb1 Ncd5 Nc3 Nh5 Ng3 Ne7 Ra1 Nf5 Rh1 Nh4 Nb1 Nf6
  - play: Nf5 Nd5 Na3 Nf4 Ne3 Ne6 Nac4 Nf5 Na5 Nc5 Ng2 Ne6 Nb3 Rh8 Ne3 Nh4 Rb1 Nf5 Na5 Nd6
  - play: Ra1 Rb8 Nd5 Qh4#
