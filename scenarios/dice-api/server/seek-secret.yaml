name: A seek is polled and cancelled only with its secret
game: dice
covers: [dice-api.seek.secret]
actors: [alice]
steps:
  - request: {post: /bot/seeks, as: alice, json: {}}
  - expect:
      response: {status: 201, json: {seekId: {$type: string}, secret: {$type: string}}}
      clause: dice-api.seek.create
  - save: {id: /seekId, secret: /secret}
  - finally: {delete: "/lobby/seeks/$id?secret=$secret"}
  - request: {get: /lobby/seeks/$id}
  - expect: {response: 403}
  - request: {get: "/lobby/seeks/$id?secret=mistaken"}
  - expect: {response: 4xx}
  - request: {delete: /lobby/seeks/$id}
  - expect: {response: 403}
  - request: {delete: "/lobby/seeks/$id?secret=mistaken"}
  - expect: {response: 4xx}
  - request: {get: "/lobby/seeks/$id?secret=$secret"}
  - expect: {response: 200}
  - request: {delete: "/lobby/seeks/$id?secret=$secret"}
  - expect: {response: 204}
  - request: {get: /lobby/seeks}
  - expect: {response: {status: 200, json: {$not: {$has: [{id: $id}]}}}}
