name: Black resigns on White's turn
game: chess
covers: [wizard-api.game.resign]
actors: [white, black]
steps:
  - play: e4 e5
  - request: {post: /resign, as: black, form: {game: $game}}
  - expect: {response: 2xx}
  - request: {get: /state, as: white}
  - expect: {response: {json: {status: finished, result: 1}}}
  - expect: {response: {json: {reason: resignation}}, clause: wizard-api.snapshot.reason}
