name: A wizard captures on its forward diagonals only
game: wizard
covers: [wizard.wizard.capture]
steps:
  - play: a3 c5 h3 a6 g3 h6 b4 c5=W c4 e6 Ra2 Ra7 Ra1
  - reject: {move: c5c4, because: wizard.wizard.capture}
  - play: Wxb4 c5
  - reject: {move: b4c5, because: wizard.wizard.capture}
  - play: Wxa3
