name: Nothing is done without a guest's token
game: chess
covers: [wizard-api.session.required, wizard-api.error.shape]
actors: [white, black]
steps:
  - request: {get: /state, as: nobody, headers: {authorization: Bearer 0123456789abcdef0123456789abcdef}}
  - expect: {response: {status: 401, error: invalid_session}, unchanged: true}
  - request: {get: /events, stream: true, as: nobody, headers: {authorization: Bearer 0123456789abcdef0123456789abcdef}}
  - expect: {response: {status: 401, error: invalid_session}, unchanged: true}
  - request: {post: /move, as: nobody, headers: {authorization: Bearer 0123456789abcdef0123456789abcdef}, form: {game: $game, ply: 0, move: e2e4}}
  - expect: {response: {status: 401, error: invalid_session}, unchanged: true}
  - request: {post: /draw, as: nobody, headers: {authorization: Bearer 0123456789abcdef0123456789abcdef}, form: {game: $game, action: offer}}
  - expect: {response: {status: 401, error: invalid_session}, unchanged: true}
  - request: {post: /chat, as: nobody, headers: {authorization: Bearer 0123456789abcdef0123456789abcdef}, form: {game: $game, message: hello}}
  - expect: {response: {status: 401, error: invalid_session}, unchanged: true}
  - request: {post: /resign, as: nobody, headers: {authorization: Bearer 0123456789abcdef0123456789abcdef}, form: {game: $game}}
  - expect: {response: {status: 401, error: invalid_session}, unchanged: true}
  - request: {get: /state, as: nobody}
  - expect: {response: 4xx, unchanged: true}
  - expect: {response: {status: 401, error: invalid_session}, clause: wizard-api.error.codes}
  - request: {post: /resign, as: nobody, form: {game: $game}}
  - expect: {response: 4xx, unchanged: true}
  - expect: {response: {status: 401, error: invalid_session}, clause: wizard-api.error.codes}
