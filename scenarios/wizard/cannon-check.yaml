name: A screen moved into place gives check, and taking it ends the check
game: wizard
covers: [wizard.cannon.attack, wizard.cannon.screen]
steps:
  - play: a4 c5 Ra3 d6 Rc3 Kd7 Rc4 Kc6 d3 h6 Be3 Rh7 c4=T Rh8 Bxc5+
  - expect:
      check: true
      includes: [d6c5]
  - reject: {move: h8h7, because: wizard.cannon.attack}
  - play: Kd7 h3
  - reject: {move: d7c6, because: wizard.cannon.attack}
