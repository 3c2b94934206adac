name: A bot route needs a known token
game: dice
covers: [dice-api.wire.auth, dice-api.wire.realm]
actors: []
steps:
  - request: {get: /bot/account, headers: {authorization: Bearer 00000000000000000000000000000000}}
  - expect: {response: 401}
  - request: {get: /bot/account}
  - expect: {response: 401}
  - expect: {response: {body: "", headers: {www-authenticate: {$like: Bearer*}}}, clause: dice-api.wire.realm}
  - request: {get: /bot/games, headers: {authorization: Bearer 00000000000000000000000000000000}}
  - expect: {response: 401}
  - request: {get: /bot/games}
  - expect: {response: 401}
  - expect: {response: {body: "", headers: {www-authenticate: {$like: Bearer*}}}, clause: dice-api.wire.realm}
  - request: {get: /bot/challenges, headers: {authorization: Bearer 00000000000000000000000000000000}}
  - expect: {response: 401}
  - request: {get: /bot/challenges}
  - expect: {response: 401}
  - expect: {response: {body: "", headers: {www-authenticate: {$like: Bearer*}}}, clause: dice-api.wire.realm}
