name: An account keeps to the routes of its kind
game: chess
covers: [lichess-api.account.kind]
actors: [alice, bob]
steps:
  - request: {post: "/api/challenge/$bob.id", as: alice, form: {color: white}}
  - save: {id: /id}
  - request: {post: "/api/challenge/$id/accept", as: bob}
  - request: {post: "/api/bot/game/$id/move/e2e4", as: alice}
  - expect: {response: 200}
  - request: {post: "/api/board/game/$id/move/e7e5", as: bob}
  - expect: {response: 200}
  - request: {post: "/api/board/game/$id/move/g1f3", as: alice}
  - expect: {response: 400}
  - request: {post: "/api/bot/game/$id/resign", as: bob}
  - expect: {response: 400}
