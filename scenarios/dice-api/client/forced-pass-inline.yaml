name: A roll forces a pass, and its empty tree comes with it
game: dice
covers: [dice-api.client.pass]
mock: {first-rolls: [BRQK BRQK BRQK, N any any], show-passes: true, inline-cap: 1000}
steps:
  - bot-moves: 1
