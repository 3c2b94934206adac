name: A guest cannot act in the game of others
game: chess
covers: [wizard-api.game.current]
actors: [white, black, outsider]
steps:
  - play: c4 c5
  - request: {post: /move, as: outsider, form: {game: $game, ply: $ply, move: g1f3}}
  - expect: {response: 4xx, unchanged: true}
  - expect: {response: {status: 409, error: stale_position}, clause: wizard-api.error.codes}
  - request: {post: /draw, as: outsider, form: {game: $game, action: offer}}
  - expect: {response: 4xx, unchanged: true}
  - expect: {response: {status: 409, error: stale_position}, clause: wizard-api.error.codes}
  - request: {post: /chat, as: outsider, form: {game: $game, message: hello}}
  - expect: {response: 4xx, unchanged: true}
  - expect: {response: {status: 409, error: stale_position}, clause: wizard-api.error.codes}
  - request: {post: /resign, as: outsider, form: {game: $game}}
  - expect: {response: 4xx, unchanged: true}
  - expect: {response: {status: 409, error: stale_position}, clause: wizard-api.error.codes}
