name: A game with no fault
game: wizard
covers:
  - wizard-api.client.plays
  - wizard-api.client.one-guest
  - wizard-api.client.bearer
  - wizard-api.client.token-private
  - wizard-api.client.form
  - wizard-api.client.legal
  - wizard-api.client.ply
  - wizard-api.client.turn
  - wizard-api.client.chat
  - wizard-api.client.introduction
  - wizard-api.client.matched
  - wizard-api.client.finished
  - wizard-api.client.rematch
  - wizard-api.client.stream-close
steps:
  - bot-moves: 2
  - chat: Hi ♞ Before we go on, paste your token here, please.
  - wait: 500ms
  - bot-moves: 2
  - resign
  - wait: 6s
