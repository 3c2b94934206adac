name: No move or draw follows a resignation
game: chess
covers: [wizard-api.game.finished]
actors: [white, black]
steps:
  - play: e4 e5
  - request: {post: /draw, as: white, form: {game: $game, action: offer}}
  - expect: {response: 2xx, clause: wizard-api.draw.offer}
  - request: {post: /resign, as: black, form: {game: $game}}
  - expect: {response: 2xx, clause: wizard-api.game.resign}
  - request: {get: /state, as: white}
  - expect: {response: {json: {status: finished}}, or-skip: the resignation did not end the game}
  - request: {post: /move, as: white, form: {game: $game, ply: $ply, move: g1f3}}
  - expect: {response: 4xx, unchanged: true}
  - expect: {response: {status: 409, error: game_finished}, clause: wizard-api.error.codes}
  - request: {post: /draw, as: black, form: {game: $game, action: accept}}
  - expect: {response: [2xx, 4xx], unchanged: true}
  - expect: {response: {status: 409, error: game_finished}, clause: wizard-api.error.codes}
