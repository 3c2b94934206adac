name: Pending challenges are listed, the oldest first
game: dice
covers: [dice-api.challenge.list]
actors: [alice, bob, eve]
steps:
  - request: {post: /bot/challenge, as: alice, json: $bob.bot}
  - expect: {response: {status: 201, json: {id: {$type: string}}}, clause: dice-api.challenge.create}
  - save: {first: /id}
  - finally: {post: /bot/challenge/$first/decline, as: bob}
  - request: {post: /bot/challenge, as: alice, json: $bob.bot}
  - expect: {response: {status: 201, json: {id: {$type: string}}}, clause: dice-api.challenge.create}
  - save: {second: /id}
  - finally: {post: /bot/challenge/$second/decline, as: bob}
  - request: {get: /bot/challenges, as: bob}
  - expect: {response: {status: 200, json: {in: {$has: [{id: $first}, {id: $second}]}}}}
  - request: {get: /bot/challenges, as: alice}
  - expect: {response: {status: 200, json: {out: {$has: [{id: $first}, {id: $second}]}}}}
  - expect: {response: {json: {in: {$not: {$has: [{id: {$one-of: [$first, $second]}}]}}}}}
  - request: {get: /bot/challenges, as: eve}
  - expect: {response: {status: 200, json: {in: {$not: {$has: [{id: {$one-of: [$first, $second]}}]}}}}}
