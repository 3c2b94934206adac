name: Each move brings both players a whole snapshot
game: wizard
covers:
  - wizard-api.snapshot.answer
  - wizard-api.snapshot.keys
  - wizard-api.snapshot.variant
  - wizard-api.snapshot.sides
  - wizard-api.snapshot.ply
  - wizard-api.snapshot.legal
steps:
  - play: e4 e5 Nf3
