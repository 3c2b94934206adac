name: A draw is claimed with the move that repeats
game: chess
covers: [wizard-api.draw.claim]
actors: [white, black]
steps:
  # Away from the initial position, which a server might not count.
  - play: Nc3 Nc6 Nf3 Nf6 Ng1 Ng8
  - request: {post: /draw, as: white, form: {game: $game, action: claim}}
  - expect: {response: [2xx, 4xx], unchanged: true}
  - expect: {response: {status: 409, error: draw_not_claimable}, clause: wizard-api.error.codes}
  - play: Nf3 Nf6 Ng1
  - request: {post: /draw, as: black, form: {game: $game, action: claim, move: f6g8}}
  - expect: {response: 2xx}
  - request: {get: /state, as: white}
  - expect: {response: {json: {status: finished, result: 3}}}
  - expect: {response: {json: {reason: threefold_repetition}}, clause: wizard-api.snapshot.reason}
