name: Only its target accepts a challenge, and only once
game: dice
covers: [dice-api.challenge.accept]
actors: [alice, bob, eve]
steps:
  - request: {post: /bot/challenge, as: alice, json: $bob.bot}
  - expect: {response: {status: 201, json: {id: {$type: string}}}, clause: dice-api.challenge.create}
  - save: {id: /id}
  - finally: {post: /bot/challenge/$id/decline, as: bob}
  - request: {post: /bot/challenge/$id/accept, as: eve}
  - expect: {response: 403}
  - request: {post: /bot/challenge/$id/accept, as: alice}
  - expect: {response: 403}
  - request: {post: /bot/challenge/$id/accept, as: bob}
  - expect: {response: {status: 201, json: {gameId: {$type: string}}}}
  - save: {game: /gameId}
  - finally: {post: /bot/game/$game/resign, as: alice}
  - request: {post: /bot/challenge/$id/accept, as: bob}
  - expect: {response: 404}
