name: Both players read the chat
game: wizard
covers: [wizard-api.chat.deliver]
steps:
  - chat: {white: Good luck}
  - play: e4
  - chat: {black: Viel Glück ♞}
  - expect:
      chat: [Good luck, Viel Glück ♞]
