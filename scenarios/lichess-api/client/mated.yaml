name: The bot is mated, and challenged again
game: chess
covers: [lichess-api.client.next-game]
mock: {moves: e4 f6 d4 g5}
steps:
  - play: Qh5#
  - mock: offer-game
  - bot-moves: 1
