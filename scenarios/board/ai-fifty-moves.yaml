name: Fifty moves end a game against the AI
game: chess
covers: [openchess.ai.end]
board: easy
steps:
  - play: e4 e5 Ba6 Qe7 Bf1 Qg5 Be2 Qg4 Nc3 Nf6 Bf1 Rg8 Rb1 Nc6 Bb5 Ke7 Bd3 Qg3 Qf3 Qh4
  - play: Nd1 Qh6 Bf1 Nb4 Qh3 Qg5 Ne3 Kd6 Be2 Qh5 Qf5 Rb8 Qf3 Na6 Qg4 Nb4 Qg6 Qg5 Bd1 Qf4
  - play: Kf1 Qg3 Bf3 Ke6 Nh3 Be7 Qh5 Ra8 Ke1 Bd8 Nd5 Qg6 Kf1 Qg3 Kg1 Qg5 Kf1 Qh4 Be2 Qg4
  - play: Bd3 Qg6 Ng1 Ne8 Qh6 Be7 Nf6 Qf5 Qh4 Bd6 Ra1 Qh5 Qg3 Ke7 Qg5 Nd5 Ke1 Rb8 Be2 Ra8
  - play: Qg4 Rh8 Bb5 Qh3 Qf4 Kf8 Nh5 Qg3 Ke2 Kg8 Qe3 Nb6 Kf1 Nd5 Qb3 Ba3 Bc6 Nc3 Bd5 Nd6
  - play: Be6 Nb1
