name: A reconnection meets an error page
game: wizard
covers: [wizard-api.client.reconnect-retry]
steps:
  - bot-moves: 2
  - requires: stream
  - fault: ["error-page,on=/events,times=1", "close-stream,times=1"]
  - bot-moves: 1
