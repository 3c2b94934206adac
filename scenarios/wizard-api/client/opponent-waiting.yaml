name: The opponent is already waiting
game: wizard
covers: [wizard-api.client.plays, wizard-api.client.matched, wizard-api.client.rematch]
# The answer to the search is already a game.
mock: {side: black, opponent-after: 0s}
steps:
  - bot-moves: 2
  - resign
  - wait: 6s
