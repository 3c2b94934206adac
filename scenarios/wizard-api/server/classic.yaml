name: A classic server has no bot
game: chess
covers: [wizard-api.bot.classic]
actors: [white, black, guest]
steps:
  - request: {get: /state, as: white}
  - expect: {response: {json: {rules: classic}}, or-skip: the server plays wizard chess}
  - request: {post: /bot, as: guest, form: {minutes: 3, color: white}}
  - expect: {response: {status: 503, error: bots_unavailable}}
