name: The opponent captures en passant with check
game: chess
covers: [lichess-api.client.special-moves]
mock: {moves: e4 e6 e5 Ke7 a3 f5}
steps:
  - play: exf6+
  - bot-moves: 1
