name: Only its target declines a challenge
game: dice
covers: [dice-api.challenge.decline]
actors: [alice, bob, eve]
steps:
  - request: {post: /bot/challenge, as: alice, json: $bob.bot}
  - expect: {response: {status: 201, json: {id: {$type: string}}}, clause: dice-api.challenge.create}
  - save: {id: /id}
  - finally: {post: /bot/challenge/$id/decline, as: bob}
  - request: {post: /bot/challenge/$id/decline, as: eve}
  - expect: {response: 403}
  - request: {post: /bot/challenge/$id/decline, as: bob}
  - expect: {response: 200}
  - request: {post: /bot/challenge/$id/accept, as: bob}
  - expect: {response: 404}
