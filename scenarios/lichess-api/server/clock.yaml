name: The clocks start after the first moves, and a flag falls
game: chess
covers: [lichess-api.game.clock]
actors: [alice, bob]
slow: true
steps:
  - request: {post: "/api/challenge/$bob.id", as: alice, form: {color: white, clock.limit: 30, clock.increment: 0}}
  - save: {id: /id}
  - request: {post: "/api/challenge/$id/accept", as: bob}
  - request: {get: "/api/bot/game/stream/$id", as: bob, stream: true}
  - wait: 3s
  - request: {post: "/api/bot/game/$id/move/e2e4", as: alice}
  - request: {post: "/api/bot/game/$id/move/e7e5", as: bob}
  - expect: {event: {as: bob, json: {moves: e2e4 e7e5, btime: 30000}}}
  - wait: 31s
  - expect: {event: {as: bob, json: {status: outoftime, winner: black, wtime: 0}}}
