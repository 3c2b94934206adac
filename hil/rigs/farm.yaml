# Two Picos that share a suite. `touchmove rig` lists your own probes and ports.
chip: RP2040
speed: 4000
tolerances:
  busy: 10m
rigs:
  - name: left
    probe: 2e8a:000c:SERIAL1
    serial: /dev/serial/by-id/LEFT
  - name: right
    probe: 2e8a:000c:SERIAL2
    serial: /dev/serial/by-id/RIGHT
