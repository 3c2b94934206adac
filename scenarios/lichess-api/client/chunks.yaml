name: Lines come in pieces
game: chess
covers: [lichess-api.client.chunks]
steps:
  - fault: [split-events, split-characters]
  - bot-moves: 2
