name: The opponent promotes to a knight with check
game: chess
covers: [lichess-api.client.special-moves]
mock: {side: white, moves: d4 d5 c4 e5 dxe5 d4 e3 Bb4+ Bd2 dxe3 Bxb4 exf2+ Ke2}
steps:
  - play: fxg1=N+
  - bot-moves: 1
