name: A new event stream replays games, then challenges
game: chess
covers: [lichess-api.events.replay]
actors: [alice, bob]
steps:
  - request: {post: "/api/challenge/$bob.id", as: alice, form: {color: white}}
  - save: {id: /id}
  - request: {post: "/api/challenge/$id/accept", as: bob}
  - request: {post: "/api/challenge/$bob.id", as: alice}
  - save: {second: /id}
  - request: {get: "/api/stream/event", as: bob, stream: true}
  - expect: {event: {as: bob, json: {type: gameStart, game: {gameId: $id, id: $id, color: black}}, before: {type: challenge}}}
  - expect: {event: {as: bob, json: {type: challenge, challenge: {id: $second}}}}
