name: A draw offer outlasts the offerer's move, and lapses with the reply
game: wizard
covers: [wizard-api.draw.lapse]
steps:
  - play: e4 e5
  - offer-draw: white
  - play: Nf3 Nc6
  - expect:
      outcome: none
