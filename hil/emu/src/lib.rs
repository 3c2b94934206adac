//! An emulated RP2040 behind a software debug probe.
