name: A move could repeat the position for the third time
game: chess
covers: [lichess-api.client.own-rules]
mock: {moves: Nf3 Nf6 Ng1 Ng8 Nf3 Nf6}
steps:
  - play: Ng1
  - bot-moves: 1
