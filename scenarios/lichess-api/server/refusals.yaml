name: Wrong moves are refused
game: chess
covers: [lichess-api.game.refusal]
actors: [white, black, eve]
steps:
  - request: {post: "/api/board/game/$game/move/e7e5", as: black}
  - expect: {response: {status: 400, json: {error: "Not your turn, or game already over"}}}
  - request: {post: "/api/board/game/$game/move/e2e5", as: white}
  - expect: {response: 400}
  - request: {post: "/api/board/game/$game/move/Nf3", as: white}
  - expect: {response: {status: 400, json: {error: "Invalid UCI: Nf3"}}}
  - request: {post: "/api/board/game/$game/move/e2e4", as: eve}
  - expect: {response: 404}
