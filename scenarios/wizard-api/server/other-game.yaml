name: Actions in another game
game: chess
covers: [wizard-api.game.current]
actors: [white, black]
steps:
  - play: c4 c5
  # Far from any game that somebody else could be playing.
  - request: {post: /move, as: white, form: {game: 2000000000, ply: $ply, move: g1f3}}
  - expect: {response: 4xx, unchanged: true}
  - expect: {response: {status: 409, error: stale_position}, clause: wizard-api.error.codes}
  - request: {post: /draw, as: white, form: {game: 2000000000, action: offer}}
  - expect: {response: 4xx, unchanged: true}
  - expect: {response: {status: 409, error: stale_position}, clause: wizard-api.error.codes}
  - request: {post: /chat, as: white, form: {game: 2000000000, message: hello}}
  - expect: {response: 4xx, unchanged: true}
  - expect: {response: {status: 409, error: stale_position}, clause: wizard-api.error.codes}
  - request: {post: /resign, as: white, form: {game: 2000000000}}
  - expect: {response: 4xx, unchanged: true}
  - expect: {response: {status: 409, error: stale_position}, clause: wizard-api.error.codes}
  - request: {post: /resign, as: white, form: {}}
  - expect: {response: 4xx, unchanged: true}
  - expect: {response: {status: 400, error: bad_request}, clause: wizard-api.error.codes}
