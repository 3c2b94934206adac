name: A roll forces a pass
game: dice
covers: [dice-api.client.pass]
mock: {first-rolls: [BRQK BRQK BRQK, N any any], show-passes: true}
steps:
  - bot-moves: 1
