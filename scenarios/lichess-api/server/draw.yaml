name: A draw is offered, declined by a move, and agreed
game: chess
covers: [lichess-api.game.draw]
actors: [white, black]
steps:
  - play: e4 e5 Nf3
  - request: {get: "/api/board/game/stream/$game", as: black, stream: true}
  - request: {post: "/api/board/game/$game/draw/yes", as: white}
  - expect: {event: {as: black, json: {type: gameState, wdraw: true}}}
  - request: {post: "/api/board/game/$game/move/b8c6", as: black}
  - expect: {event: {as: black, json: {moves: e2e4 e7e5 g1f3 b8c6, wdraw: {$absent: true}}}}
  - request: {post: "/api/board/game/$game/draw/yes", as: black}
  - request: {post: "/api/board/game/$game/draw/yes", as: white}
  - expect: {event: {as: black, json: {status: draw}}}
