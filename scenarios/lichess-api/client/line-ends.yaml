name: Lines end in CRLF, and hold Unicode separators
game: chess
covers: [lichess-api.client.line-ends]
steps:
  - fault: [crlf, unicode-separators]
  - bot-moves: 2
