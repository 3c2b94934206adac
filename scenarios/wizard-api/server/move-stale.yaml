name: A move with another ply
game: chess
covers: [wizard-api.move.stale]
actors: [white, black]
steps:
  # In wizard chess both pawns now stand on a field, so a refusal that charges one shows.
  - play: c4 c5
  - request: {post: /move, as: white, form: {game: $game, ply: 0, move: g1f3}}
  - expect: {response: {status: 409, error: stale_position}, unchanged: true}
  # The spec names the code only for an old ply of the same side, so another 4xx only warns.
  - request: {post: /move, as: white, form: {game: $game, ply: 1, move: g1f3}}
  - expect: {response: 4xx, unchanged: true}
  - expect: {response: {status: 409, error: stale_position}, clause: wizard-api.error.codes}
  - request: {post: /move, as: white, form: {game: $game, ply: 4, move: g1f3}}
  - expect: {response: 4xx, unchanged: true}
  - expect: {response: {status: 409, error: stale_position}, clause: wizard-api.error.codes}
