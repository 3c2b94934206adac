name: Only an offer of the other side can be accepted
game: chess
covers: [wizard-api.draw.own]
actors: [white, black]
steps:
  - play: e4 e5
  - request: {post: /draw, as: black, form: {game: $game, action: accept}}
  - expect: {response: [2xx, 4xx], unchanged: true}
  - expect: {response: {status: 409, error: no_draw_offer}, clause: wizard-api.error.codes}
  - request: {post: /draw, as: white, form: {game: $game, action: offer}}
  - expect: {response: 2xx, clause: wizard-api.draw.offer}
  - request: {get: /state, as: white}
  - expect: {response: {json: {status: playing, drawOffer: 0}}, clause: wizard-api.draw.offer}
  - request: {post: /draw, as: white, form: {game: $game, action: accept}}
  - expect: {response: [2xx, 4xx], unchanged: true}
  - expect: {response: {status: 409, error: no_draw_offer}, clause: wizard-api.error.codes}
