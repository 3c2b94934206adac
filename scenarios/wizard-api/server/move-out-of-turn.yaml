name: A move out of turn
game: chess
covers: [wizard-api.move.turn]
actors: [white, black]
steps:
  # In wizard chess both pawns now stand on a field, so a refusal that charges one shows.
  - play: c4 c5
  - request: {post: /move, as: black, form: {game: $game, ply: $ply, move: g8f6}}
  - expect: {response: {status: 409, error: not_your_turn}, unchanged: true}
  - request: {post: /move, as: black, form: {game: $game, ply: $ply, move: g1f3}}
  - expect: {response: 4xx, unchanged: true}
  - expect: {response: {status: 409, error: not_your_turn}, clause: wizard-api.error.codes}
