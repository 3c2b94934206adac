name: Takebacks remove one ply, or two
game: chess
covers: [lichess-api.game.takeback]
actors: [white, black]
steps:
  - play: e4 e5 Nf3
  - request: {get: "/api/board/game/stream/$game", as: black, stream: true}
  - request: {post: "/api/board/game/$game/takeback/yes", as: white}
  - expect: {event: {as: black, json: {type: gameState, wtakeback: true}}}
  - request: {post: "/api/board/game/$game/takeback/yes", as: black}
  - expect: {event: {as: black, json: {type: gameState, moves: e2e4 e7e5}}}
  - request: {post: "/api/board/game/$game/takeback/yes", as: white}
  - request: {post: "/api/board/game/$game/takeback/yes", as: black}
  - expect: {event: {as: black, json: {type: gameState, moves: ""}}}
