name: Chat lines come from both rooms
game: chess
covers: [lichess-api.client.chat]
steps:
  - bot-moves: 1
  - chat: Good luck, and have fun! 🙂
  - mock: spectator-chats
  - bot-moves: 1
