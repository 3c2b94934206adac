name: An illegal move
game: chess
covers: [wizard-api.move.illegal]
actors: [white, black]
steps:
  # In wizard chess both pawns now stand on a field, so a refusal that charges one shows.
  - play: c4 c5
  - request: {post: /move, as: white, form: {game: $game, ply: $ply, move: e2e5}}
  - expect: {response: {status: 409, error: illegal_move}, unchanged: true}
  - request: {post: /move, as: white, form: {game: $game, ply: $ply, move: c4c5}}
  - expect: {response: {status: 409, error: illegal_move}, unchanged: true}
  - request: {post: /move, as: white, form: {game: $game, ply: $ply, move: e4e5}}
  - expect: {response: {status: 409, error: illegal_move}, unchanged: true}
  - request: {post: /move, as: white, form: {game: $game, ply: $ply, move: g8f6}}
  - expect: {response: {status: 409, error: illegal_move}, unchanged: true}
