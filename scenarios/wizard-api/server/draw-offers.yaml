name: A draw is offered, declined and accepted
game: chess
covers: [wizard-api.draw.answer, wizard-api.draw.offer]
actors: [white, black]
steps:
  - play: e4 e5
  - request: {post: /draw, as: white, form: {game: $game, action: offer}}
  - expect: {response: 2xx, clause: wizard-api.draw.offer}
  - request: {get: /state, as: white}
  - expect: {response: {json: {status: playing, drawOffer: 0}}, clause: wizard-api.draw.offer}
  - request: {post: /draw, as: black, form: {game: $game, action: decline}}
  - expect: {response: 2xx}
  - request: {get: /state, as: white}
  - expect: {response: {json: {status: playing, drawOffer: -1}}}
  - play: Nf3
  - request: {post: /draw, as: black, form: {game: $game, action: offer}}
  - expect: {response: 2xx, clause: wizard-api.draw.offer}
  - request: {get: /state, as: white}
  - expect: {response: {json: {status: playing, drawOffer: 1}}, clause: wizard-api.draw.offer}
  - request: {post: /draw, as: white, form: {game: $game, action: accept}}
  - expect: {response: 2xx}
  - request: {get: /state, as: white}
  - expect: {response: {json: {status: finished, result: 3}}}
  - expect: {response: {json: {reason: agreement}}, clause: wizard-api.snapshot.reason}
