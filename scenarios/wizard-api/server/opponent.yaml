name: A snapshot names the opponent
game: chess
covers: [wizard-api.snapshot.opponent]
actors: [white, black]
steps:
  - request: {get: /state, as: white}
  - expect: {response: {json: {opponent: {$type: string}, opponentOnline: {$type: boolean}, bot: false}}}
