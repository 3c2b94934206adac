name: A third repetition draws a game of bots
game: chess
covers: [lichess-api.game.repetition]
actors: [alice, bob]
steps:
  - request: {post: "/api/challenge/$bob.id", as: alice, form: {color: white}}
  - save: {id: /id}
  - request: {post: "/api/challenge/$id/accept", as: bob}
  - request: {get: "/api/bot/game/stream/$id", as: bob, stream: true}
  - request: {post: "/api/bot/game/$id/move/g1f3", as: alice}
  - request: {post: "/api/bot/game/$id/move/g8f6", as: bob}
  - request: {post: "/api/bot/game/$id/move/f3g1", as: alice}
  - request: {post: "/api/bot/game/$id/move/f6g8", as: bob}
  - request: {post: "/api/bot/game/$id/move/g1f3", as: alice}
  - request: {post: "/api/bot/game/$id/move/g8f6", as: bob}
  - request: {post: "/api/bot/game/$id/move/f3g1", as: alice}
  - request: {post: "/api/bot/game/$id/move/f6g8", as: bob}
  - expect: {event: {as: bob, json: {status: draw, moves: g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8}}}
