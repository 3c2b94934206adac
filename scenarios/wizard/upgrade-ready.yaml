name: The earliest upgrade is a side's fourth move
game: wizard
covers: [wizard.upgrade.ready, wizard.notation.uci]
steps:
  - play: c4 c5
  - reject: {move: c4c4, because: wizard.upgrade.ready}
  - play: a3 a6
  - reject: {move: c4c4, because: wizard.upgrade.ready}
  - play: h3
  - reject: {move: c5c5, because: wizard.upgrade.ready}
  - play: h6
  - reject: {move: [e2e2, a3a3], because: wizard.upgrade.ready}
  - reject: {move: c5c5, because: wizard.chess.moves}
  - play: c4c4 c5c5
