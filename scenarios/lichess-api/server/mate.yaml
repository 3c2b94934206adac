name: A mate ends the game on both streams
game: chess
covers: [lichess-api.game.end]
actors: [white, black]
steps:
  - request: {get: "/api/stream/event", as: white, stream: true}
  - request: {get: "/api/board/game/stream/$game", as: black, stream: true}
  - play: f3 e5 g4 Qh4#
  - expect: {event: {as: black, json: {type: gameState, status: mate, winner: black}}}
  - expect: {event: {as: white, json: {type: gameFinish, game: {gameId: $game, winner: black, status: {id: 30, name: mate}}}}}
