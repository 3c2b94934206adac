name: Older snapshots arrive late
game: wizard
covers: [wizard-api.client.version]
steps:
  - bot-moves: 2
  - requires: stream
  # A client that keeps an older snapshot would play these turns again, even one that knows its last ply.
  - mock: show-first-turn
  - wait: 1500ms
  - mock: show-last-turn
  - wait: 1500ms
  - bot-moves: 1
  - fault: stale-state
  - bot-moves: 2
  - fault: none
  - fault: late-answer,on=/move,times=1
  - bot-moves: 2
