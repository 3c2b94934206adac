name: A refused move adds no charge
game: wizard
covers: [wizard.move.unchanged]
steps:
  - play: c4 c5
  - reject: [e2e5, c4c4, c4c5, e7e5]
  - expect:
      charge: [1, 0, 1, 0]
  # An adapter shows nothing after a refusal, so a change would come to light here.
  - play: a3
  - expect:
      charge: [2, 0, 1, 0]
