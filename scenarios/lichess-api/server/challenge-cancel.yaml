name: A challenge is cancelled
game: chess
covers: [lichess-api.challenge.cancel]
actors: [alice, bob]
steps:
  - request: {get: "/api/stream/event", as: bob, stream: true}
  - request: {post: "/api/challenge/$bob.id", as: alice, form: {color: white}}
  - save: {id: /id}
  - request: {post: "/api/challenge/$id/cancel", as: alice}
  - expect: {response: 200}
  - expect: {event: {as: bob, json: {type: challengeCanceled, challenge: {id: $id}}}}
  - request: {post: "/api/challenge/$id/accept", as: bob}
  - expect: {response: 404}
