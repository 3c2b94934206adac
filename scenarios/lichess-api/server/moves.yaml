name: Each move gives a state with all the moves
game: chess
covers: [lichess-api.game.moves]
actors: [white, black]
steps:
  - request: {get: "/api/board/game/stream/$game", as: black, stream: true}
  - play: e4
  - expect: {event: {as: black, json: {type: gameState, moves: e2e4}}}
  - play: e5 Nf3
  - expect: {event: {as: black, json: {type: gameState, moves: e2e4 e7e5 g1f3, status: started}}}
