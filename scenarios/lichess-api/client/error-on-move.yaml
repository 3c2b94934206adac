name: A move and a chat line meet an error page
game: chess
covers: [lichess-api.client.server-error]
steps:
  - fault: error-page,on=/chat,times=1
  - bot-moves: 1
  - fault: error-page,on=/move/,times=1
  - bot-moves: 1
