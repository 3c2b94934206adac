name: An account names the holder of the token
game: dice
covers: [dice-api.identity.account]
actors: [alice, bob]
steps:
  - request: {get: /bot/account, as: alice}
  - expect: {response: {status: 200, json: {team: $alice.team, name: $alice.name, id: $alice.id}}}
  - request: {get: /bot/account, as: bob}
  - expect: {response: {status: 200, json: {team: $bob.team, name: $bob.name, id: $bob.id}}}
