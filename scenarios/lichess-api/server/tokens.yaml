name: A token names an account
game: chess
covers: [lichess-api.account.token]
actors: [alice]
steps:
  - request: {get: "/api/account", as: alice}
  - expect: {response: {status: 200, json: {id: $alice.id, title: BOT}}}
  - request: {get: "/api/account", as: nobody}
  - expect: {response: {status: 401, json: {error: {$type: string}}}}
  - request: {get: "/api/stream/event", as: nobody}
  - expect: {response: 401}
