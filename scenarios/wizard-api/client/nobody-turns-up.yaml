name: Nobody turns up
game: wizard
covers: [wizard-api.client.search-limit]
slow: true
mock: {opponent-after: never}
steps:
  - requires: search
  - bot-sends: {to: [/cancel, /bot], after: 130s, clause: wizard-api.client.search-limit}
