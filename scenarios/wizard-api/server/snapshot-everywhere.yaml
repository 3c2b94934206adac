name: Every success is answered with a snapshot
game: chess
covers: [wizard-api.snapshot.everywhere]
actors: [white, black, guest]
steps:
  - request: {post: /cancel, as: guest, form: {}}
  - expect:
      response: {status: 200, headers: {content-type: {$like: application/json*}}, json: {status: {$type: string}}}
  - request: {post: /draw, as: white, form: {game: $game, action: offer}}
  - expect:
      response: {status: 200, headers: {content-type: {$like: application/json*}}, json: {status: {$type: string}}}
  - request: {post: /resign, as: white, form: {game: $game}}
  - expect:
      response: {status: 200, headers: {content-type: {$like: application/json*}}, json: {status: {$type: string}}}
