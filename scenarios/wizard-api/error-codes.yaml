name: Faults of form have codes of their own
game: wizard
covers: [wizard-api.error.codes]
steps:
  - request: {post: /draw, form: {game: $game, action: insist}}
  - expect:
      response: {status: 400, json: {error: invalid_action}}
  - request: {post: /chat, form: {game: $game, message: "  "}}
  - expect:
      response: {status: 400, json: {error: invalid_message}}
  - request: {post: /draw, as: black, form: {game: $game, action: claim}}
  - expect:
      response: {status: 409, json: {error: not_your_turn}}
  # The ply is checked before the turn, so that a move sent twice reads as stale.
  - play: e4
  - request: {post: /move, as: white, form: {game: $game, ply: 0, move: e2e4}}
  - expect:
      response: {status: 409, json: {error: stale_position}}
