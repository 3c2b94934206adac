name: The account stream announces what happens after it opens
game: dice
covers: [dice-api.stream.account]
actors: [alice, bob]
steps:
  - request: {post: /bot/challenge, as: alice, json: $bob.bot}
  - expect: {response: {status: 201, json: {id: {$type: string}}}, clause: dice-api.challenge.create}
  - save: {old: /id}
  - finally: {post: /bot/challenge/$old/decline, as: bob}
  - request: {get: /bot/stream/event, as: alice, stream: true}
  - expect:
      response: {status: 2xx, headers: {content-type: {$like: application/x-ndjson*}}}
      clause: dice-api.stream.format
  - request: {get: /bot/stream/event, as: bob, stream: true}
  - expect:
      response: {status: 2xx, headers: {content-type: {$like: application/x-ndjson*}}}
      clause: dice-api.stream.format
  # A server may subscribe a stream a moment after its head has gone out.
  - wait: 300ms
  - request: {post: /bot/challenge, as: alice, json: $bob.bot}
  - expect: {response: {status: 201, json: {id: {$type: string}}}, clause: dice-api.challenge.create}
  - save: {id: /id}
  - finally: {post: /bot/challenge/$id/decline, as: bob}
  - expect: {event: {as: bob, json: {ChallengeReceived: {id: $id}}, before: {ChallengeReceived: {id: $old}}}}
  - request: {post: /bot/challenge/$old/decline, as: bob}
  - expect: {response: 200, clause: dice-api.challenge.decline}
  - expect: {event: {as: alice, json: {ChallengeDeclined: {id: $old}}}}
  - request: {post: /bot/challenge/$id/accept, as: bob}
  - expect: {response: {status: 201, json: {gameId: {$type: string}}}, clause: dice-api.challenge.accept}
  - save: {game: /gameId}
  - finally: {post: /bot/game/$game/resign, as: alice}
  - expect: {event: {as: alice, json: {GameStart: {gameId: $game}}}}
  - expect: {event: {as: bob, json: {GameStart: {gameId: $game}}}}
