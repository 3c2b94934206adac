name: The board leaves its access point for the home network
game: chess
covers: [openchess.wifi.access-point, openchess.wifi.join, openchess.wifi.success, openchess.wifi.progress]
board: menu
steps:
  - choose: ai
  - choose: medium
