name: A challenge is declined with a reason
game: chess
covers: [lichess-api.challenge.decline]
actors: [alice, bob]
steps:
  - request: {get: "/api/stream/event", as: alice, stream: true}
  - request: {post: "/api/challenge/$bob.id", as: alice, form: {color: white}}
  - save: {id: /id}
  - request: {post: "/api/challenge/$id/decline", as: bob, form: {reason: later}}
  - expect: {response: 200}
  - expect: {event: {as: alice, json: {type: challengeDeclined, challenge: {id: $id, declineReasonKey: later}}}}
  - request: {post: "/api/challenge/$id/accept", as: bob}
  - expect: {response: 404}
