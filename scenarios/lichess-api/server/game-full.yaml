name: A game stream starts with the whole game
game: chess
covers: [lichess-api.game.full]
actors: [alice, bob]
steps:
  - request: {post: "/api/challenge/$bob.id", as: alice, form: {color: white, clock.limit: 180, clock.increment: 2}}
  - save: {id: /id}
  - request: {post: "/api/challenge/$id/accept", as: bob}
  - request: {post: "/api/bot/game/$id/move/e2e4", as: alice}
  - request: {get: "/api/bot/game/stream/$id", as: bob, stream: true}
  - expect: {event: {as: bob, before: {type: gameState}, json: {type: gameFull, id: $id, initialFen: startpos, white: {id: $alice.id}, clock: {initial: 180000, increment: 2000}, state: {moves: e2e4, wtime: 180000, status: started}}}}
