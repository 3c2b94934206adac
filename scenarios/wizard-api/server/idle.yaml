name: A new guest is idle
game: chess
covers: [wizard-api.snapshot.idle, wizard-api.session.create]
actors: [guest]
steps:
  - request: {get: /state, as: guest}
  - expect: {response: 2xx, clause: wizard-api.snapshot.answer}
  - expect:
      response:
        json: {status: idle, version: {$absent: false}, player: {$absent: false}, rules: {$absent: false}}
