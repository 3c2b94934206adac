name: A poll is answered with an older snapshot
game: wizard
covers: [wizard-api.client.version-polled]
steps:
  - bot-moves: 2
  - requires: polling
  - mock: show-first-turn
  - requires: old-turn-seen
  - wait: 1500ms
  - bot-moves: 1
