name: A challenge lapses
game: dice
covers: [dice-api.challenge.lapse]
actors: [alice, bob]
slow: true
steps:
  - request: {post: /bot/challenge, as: alice, json: $bob.bot}
  - expect: {response: {status: 201, json: {id: {$type: string}}}, clause: dice-api.challenge.create}
  - save: {id: /id}
  - finally: {post: /bot/challenge/$id/decline, as: bob}
  - wait: 4m45s
  - request: {get: /bot/stream/event, as: alice, stream: true}
  - expect:
      response: {status: 2xx, headers: {content-type: {$like: application/x-ndjson*}}}
      clause: dice-api.stream.format
  - request: {get: /bot/challenges, as: alice}
  - expect: {response: {json: {out: {$has: [{id: $id}]}}}}
  # A server may sweep up lapsed challenges only now and then.
  - wait: 1m
  - request: {get: /bot/challenges, as: alice}
  - expect: {response: {status: 200, json: {out: {$not: {$has: [{id: $id}]}}}}}
  - expect: {event: {as: alice, json: {ChallengeDeclined: {id: $id}}}}
