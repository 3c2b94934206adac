name: A turn is shown more than once
game: wizard
covers: [wizard-api.client.once]
mock: {side: black, opponent-after: 0s}
steps:
  - bot-moves: 2
  - requires: stream
  - fault: repeated-state
  - opponent-moves
  # The message shows the same turn under a newer version.
  - chat: Your move.
  - bot-moves: 1
  - wait: 500ms
  - bot-moves: 1
