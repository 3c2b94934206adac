name: No win is claimed against a present opponent
game: chess
covers: [lichess-api.game.claim]
actors: [white, black]
steps:
  - request: {get: "/api/board/game/stream/$game", as: black, stream: true}
  - play: e4 e5 Nf3
  - request: {post: "/api/board/game/$game/claim-victory", as: white}
  - expect: {response: 400}
