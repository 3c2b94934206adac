name: A challenge is announced
game: chess
covers: [lichess-api.challenge.create]
actors: [alice, bob]
steps:
  - request: {get: "/api/stream/event", as: bob, stream: true}
  - request: {post: "/api/challenge/$bob.id", as: alice, form: {color: white, clock.limit: 180, clock.increment: 2}}
  - save: {id: /id}
  - expect: {event: {as: bob, json: {type: challenge, challenge: {id: $id, speed: blitz, rated: false, challenger: {id: $alice.id}, variant: {key: standard}, timeControl: {type: clock, limit: 180, increment: 2, show: 3+2}}}}}
