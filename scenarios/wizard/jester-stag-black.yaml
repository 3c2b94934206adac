name: A jester swaps with a form, but not with its stag (Black)
game: wizard
covers: [wizard.jester.royal, wizard.jester.swap]
start: {fen: 8/8/2hag3/8/8/8/8/4K3 b - - 0 1}
steps:
  - reject: {move: d6e6, because: wizard.jester.royal}
  - play: A@c6
