name: A game starts from a position with Black to move
game: chess
covers: [lichess-api.client.position]
start: r3k2r/pp3ppp/8/3p4/3P4/8/PP3PPP/R3K2R b KQkq - 3 20
mock: {side: white}
steps:
  - bot-moves: 2
