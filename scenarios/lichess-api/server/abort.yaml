name: A game is aborted only at its start
game: chess
covers: [lichess-api.game.abort]
actors: [alice, bob]
steps:
  - request: {post: "/api/challenge/$bob.id", as: alice, form: {color: white}}
  - save: {id: /id}
  - request: {post: "/api/challenge/$id/accept", as: bob}
  - request: {get: "/api/bot/game/stream/$id", as: alice, stream: true}
  - request: {post: "/api/bot/game/$id/move/e2e4", as: alice}
  - request: {post: "/api/bot/game/$id/resign", as: bob}
  - expect: {event: {as: alice, json: {type: gameState, status: aborted, winner: {$absent: true}}}}
  - request: {post: "/api/challenge/$bob.id", as: alice, form: {color: white}}
  - save: {id: /id}
  - request: {post: "/api/challenge/$id/accept", as: bob}
  - request: {post: "/api/bot/game/$id/move/e2e4", as: alice}
  - request: {post: "/api/bot/game/$id/move/e7e5", as: bob}
  - request: {post: "/api/bot/game/$id/abort", as: alice}
  - expect: {response: 400}
