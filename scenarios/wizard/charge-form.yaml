name: A field under a form shows zero
game: wizard
covers: [wizard.charge.form]
steps:
  - play: c4 c5 a3 a6 h3 h6 c4=W
  - expect:
      charge: [0, 0, 3, 0]
  - play: e6 Wd3 Ra7 Wc4
  - expect:
      charge: [0, 0, 3, 0]
