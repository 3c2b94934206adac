name: The guest expires
game: wizard
covers: [wizard-api.client.expired]
steps:
  - bot-moves: 2
  - mock: expire-guest
  - requires: expiry-seen
  - wait: 3s
