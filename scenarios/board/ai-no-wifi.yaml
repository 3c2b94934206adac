name: Without Wi-Fi there is no AI until the next boot
game: chess
covers: [openchess.wifi.failure, openchess.wifi.progress, openchess.wifi.until-reboot]
board: menu
steps:
  - wifi: down
  - choose: ai
  - choose: easy
  - wifi: up
  - choose: ai
  - power: cycle
  - choose: ai
  - choose: easy
