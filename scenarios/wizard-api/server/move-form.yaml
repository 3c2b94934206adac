name: A move in the wrong form
game: chess
covers: [wizard-api.move.form]
actors: [white, black]
steps:
  # In wizard chess both pawns now stand on a field, so a refusal that charges one shows.
  - play: c4 c5
  - request: {post: /move, as: white, form: {game: $game, ply: $ply, move: Nf3}}
  - expect: {response: 4xx, unchanged: true}
  - expect: {response: {status: 409, error: illegal_move}, clause: wizard-api.error.codes}
  - request: {post: /move, as: white, form: {game: $game, move: g1f3}}
  - expect: {response: 4xx, unchanged: true}
  - expect: {response: {status: 400, error: bad_request}, clause: wizard-api.error.codes}
  - request: {post: /move, as: white, form: {game: $game, ply: $ply}}
  - expect: {response: 4xx, unchanged: true}
  - expect: {response: {status: 400, error: bad_request}, clause: wizard-api.error.codes}
  - request: {post: /move, as: white, form: {game: $game, ply: two, move: g1f3}}
  - expect: {response: 4xx, unchanged: true}
  - expect: {response: {status: 400, error: bad_request}, clause: wizard-api.error.codes}
  - request: {post: /move, as: white, json: {game: $game, ply: $ply, move: g1f3}}
  - expect: {response: 4xx, unchanged: true}
  - expect: {response: {status: 400, error: bad_request}, clause: wizard-api.error.codes}
