name: A seek is listed, with Fischer 600+10 by default
game: dice
covers: [dice-api.seek.create]
actors: [alice]
steps:
  - request: {post: /bot/seeks, as: alice, json: {}}
  - expect: {response: {status: 201, json: {seekId: {$type: string}, secret: {$type: string}}}}
  - save: {id: /seekId, secret: /secret}
  - finally: {delete: "/lobby/seeks/$id?secret=$secret"}
  - request: {get: /lobby/seeks}
  - expect: {response: {json: {$has: [{id: $id, timeControl: {Fischer: {initialSeconds: 600, incrementSeconds: 10}}}]}}}
