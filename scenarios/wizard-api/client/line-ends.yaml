name: Lines end with CRLF, and hold Unicode separators
game: wizard
covers: [wizard-api.client.stream-lines]
mock: {side: black, opponent-after: 0s}
steps:
  - bot-moves: 2
  - requires: stream
  - fault: crlf
  - bot-moves: 1
  - fault: none
  - fault: unicode-separators
  - bot-moves: 1
