name: A game with no faults
game: chess
covers: [lichess-api.client.play, lichess-api.client.legal, lichess-api.client.auth, lichess-api.client.token-private, lichess-api.client.routes, lichess-api.client.parameters, lichess-api.client.one-stream, lichess-api.client.user-agent, lichess-api.client.finished]
steps:
  - bot-moves: 3
  - resign
  - wait: 2500ms
