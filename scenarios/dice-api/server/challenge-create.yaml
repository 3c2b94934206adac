name: A challenge names both bots, and has no clock by default
game: dice
covers: [dice-api.challenge.create]
actors: [alice, bob]
steps:
  - request: {get: /bot/stream/event, as: bob, stream: true}
  - expect:
      response: {status: 2xx, headers: {content-type: {$like: application/x-ndjson*}}}
      clause: dice-api.stream.format
  # A server may subscribe a stream a moment after its head has gone out.
  - wait: 300ms
  - request: {post: /bot/challenge, as: alice, json: $bob.bot}
  - expect: {response: {status: 201, json: {id: {$type: string}}}}
  - save: {id: /id}
  - finally: {post: /bot/challenge/$id/decline, as: bob}
  - expect:
      response:
        json:
          challenger: {Bot: $alice.bot}
          target: {Bot: $bob.bot}
          timeControl: {Unlimited: {}}
          targetOnline: true
