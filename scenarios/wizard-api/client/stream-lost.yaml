name: The stream is lost
game: wizard
covers: [wizard-api.client.reconnect, wizard-api.client.reconnect-state]
steps:
  - bot-moves: 2
  - requires: stream
  # The stream ends in place of the opponent's move.
  - fault: close-stream,times=1
  - bot-moves: 1
  - requires: stream
  - fault: cut-stream,times=1
  - bot-moves: 1
