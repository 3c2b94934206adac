name: White resigns after its move
game: chess
covers: [wizard-api.game.resign]
actors: [white, black]
steps:
  - play: e4 e5 Nf3
  - request: {post: /resign, as: white, form: {game: $game}}
  - expect: {response: 2xx}
  - request: {get: /state, as: white}
  - expect: {response: {json: {status: finished, result: 2}}}
  - expect: {response: {json: {reason: resignation}}, clause: wizard-api.snapshot.reason}
