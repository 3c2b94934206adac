name: A form never upgrades, however long it stays on a field
game: wizard
covers: [wizard.upgrade.once]
steps:
  - play: c4 c5 a3 a6 h3 h6 c4=W e6
  - reject: {move: c4c4, because: wizard.upgrade.once}
  - play: b3 b6 g3 g6 d3 d6
  - reject: {move: c4c4, because: wizard.upgrade.once}
