name: Another bot accepts a seek, and only once
game: dice
covers: [dice-api.seek.accept]
actors: [alice, bob, eve]
steps:
  - request: {post: /bot/seeks, as: alice, json: {}}
  - expect:
      response: {status: 201, json: {seekId: {$type: string}, secret: {$type: string}}}
      clause: dice-api.seek.create
  - save: {id: /seekId, secret: /secret}
  - finally: {delete: "/lobby/seeks/$id?secret=$secret"}
  - request: {get: "/lobby/seeks/$id?secret=$secret"}
  - expect: {response: 200, clause: dice-api.seek.secret}
  - expect: {response: {json: {gameId: {$absent: true}}}, or-skip: somebody else on the server took the seek}
  - request: {post: /bot/seeks/$id/accept, as: alice}
  - expect: {response: 400}
  - request: {post: /bot/seeks/$id/accept, as: bob}
  - expect: {response: 201}
  - save: {game: /gameId}
  - finally: {post: /bot/game/$game/resign, as: alice}
  - request: {post: /bot/seeks/$id/accept, as: eve}
  - expect: {response: [404, 409]}
  - request: {get: "/lobby/seeks/$id?secret=$secret"}
  - expect: {response: {status: 200, json: {matched: true, gameId: $game}}}
  - save: {seat: /seat}
  - request: {get: /bot/games, as: alice}
  - expect: {response: {json: {games: {$has: [{gameId: $game, seat: $seat}]}}}}
