// Runs a flash image on rp2040js until it sleeps, and prints what its UART sends.
const { readFileSync } = require("node:fs");
const { ConsoleLogger, LogLevel, Simulator } = require("rp2040js");

const { rp2040: chip, clock } = new Simulator();
chip.logger = new ConsoleLogger(LogLevel.Error);
chip.flash.set(readFileSync(process.argv[2]));
chip.uart[0].onByte = (byte) => process.stdout.write(String.fromCharCode(byte));
// It comes with no boot ROM, so it starts at the second stage.
chip.core.PC = 0x10000000;
// Simulator.execute() does the same at 125 MHz, but gives way to the event loop.
while (!chip.core.waiting) clock.tick(chip.core.executeInstruction() * 8);
