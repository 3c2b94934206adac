name: A game is over before its stream is opened
game: chess
covers: [lichess-api.client.next-game]
mock: {first-challenges: aborted}
steps:
  - bot-moves: 1
