name: Bare kings play on until a sudden end
game: dice
covers: [dice-api.client.own-rules, dice-api.client.finished]
start: 7k/8/8/8/8/8/8/K7 w - - 0 1
mock: {first-rolls: [K PNBRQ PNBRQ, K PNBRQ PNBRQ]}
steps:
  - bot-moves: 2
  - requires: opponent
  # The opponent resigns while the bot's answer may be on its way.
  - opponent-moves
  - resign
  - wait: 6s
