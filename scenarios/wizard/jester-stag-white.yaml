name: A jester swaps with a form, but not with its stag (White)
game: wizard
covers: [wizard.jester.royal, wizard.jester.swap]
start: {fen: 4k3/8/8/8/8/2HAG3/8/8 w - - 0 1}
steps:
  - reject: {move: d3e3, because: wizard.jester.royal}
  - play: A@c3
