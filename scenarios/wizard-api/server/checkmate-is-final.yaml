name: The winner cannot resign after checkmate
game: chess
covers: [wizard-api.snapshot.result, wizard-api.game.finished]
actors: [white, black]
steps:
  - play: f3 e5 g4 Qh4#
  - request: {get: /state, as: white}
  - expect: {response: {json: {status: finished, result: 2}}}
  - expect: {response: {json: {reason: {$type: string}}}, or-skip: the game has no `reason`}
  - expect: {response: {json: {reason: checkmate}}, clause: wizard-api.snapshot.reason}
  - request: {post: /resign, as: black, form: {game: $game}}
  - expect: {response: [2xx, 4xx], unchanged: true, clause: wizard-api.game.finished}
  - expect: {response: {status: 409, error: game_finished}, clause: wizard-api.error.codes}
