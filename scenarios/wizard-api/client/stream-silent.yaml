name: The stream falls silent
game: wizard
covers: [wizard-api.client.stream-silent]
slow: true
steps:
  - bot-moves: 2
  - requires: stream
  - fault: stall-stream,times=1
  - bot-moves: 1
