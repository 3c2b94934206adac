name: A bot cannot challenge itself
game: dice
covers: [dice-api.challenge.self]
steps:
  - request: {post: /bot/challenge, as: white, json: {team: anon, name: $white}}
  - expect:
      response: {status: 400}
