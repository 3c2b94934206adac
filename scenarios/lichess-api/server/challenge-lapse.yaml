name: A real-time challenge lapses
game: chess
covers: [lichess-api.challenge.lapse]
actors: [alice, bob]
slow: true
steps:
  - request: {post: "/api/challenge/$bob.id", as: alice, form: {color: white, clock.limit: 180, clock.increment: 2}}
  - save: {id: /id}
  - wait: 22s
  - request: {post: "/api/challenge/$id/accept", as: bob}
  - expect: {response: 404}
