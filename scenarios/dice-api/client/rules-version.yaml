name: The rules version changes
game: dice
covers: [dice-api.client.rules-version]
steps:
  - bot-moves: 1
  - mock: change-rules-version
  # A stream shows the version only in its snapshot.
  - fault: close-stream,on=/bot/game/stream/,times=1
  - bot-moves: 1
