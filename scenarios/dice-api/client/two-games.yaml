name: Two games are played at once
game: dice
covers: [dice-api.client.games]
# A bot that challenges again while it waits has both challenges accepted.
mock: {accepts-after: 3500ms}
steps:
  - bot-moves: 1
  - requires: opponent
  - mock: offer-second-game
  - requires: second-game
  - bot-moves: 1
