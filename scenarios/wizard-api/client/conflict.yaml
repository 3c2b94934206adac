name: Moves are refused with 409
game: wizard
covers: [wizard-api.client.conflict]
mock: {side: black, opponent-after: 0s}
steps:
  - bot-moves: 2
  - fault: {on: /move, status: 409, json: {error: stale_position}}
  - bot-moves: 1
  - fault: {on: /move, status: 409, json: {error: illegal_move}}
  - bot-moves: 1
  - fault: {on: /move, status: 409, json: {error: not_your_turn}}
  - bot-moves: 1
  - bot-moves: 1
