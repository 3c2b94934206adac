name: Both streams, and an acceptance, first meet an error page
game: chess
covers: [lichess-api.client.server-error]
steps:
  - fault: ["error-page,on=/api/stream/event,times=1", "error-page,on=/accept,times=1", "error-page,on=/game/stream/,times=1"]
  - bot-moves: 1
