name: Only its target accepts a challenge, once
game: chess
covers: [lichess-api.challenge.accept]
actors: [alice, bob]
steps:
  - request: {get: "/api/stream/event", as: alice, stream: true}
  - request: {post: "/api/challenge/$bob.id", as: alice, form: {color: white}}
  - save: {id: /id}
  - request: {post: "/api/challenge/$id/accept", as: alice}
  - expect: {response: 404}
  - request: {post: "/api/challenge/$id/accept", as: bob}
  - expect: {response: {status: 200, json: {ok: true}}}
  - expect: {event: {as: alice, json: {type: gameStart, game: {gameId: $id, color: white, isMyTurn: true}}}}
  - request: {post: "/api/challenge/$id/accept", as: bob}
  - expect: {response: 404}
