//! UNFINISHED: the driver for an RP2040 on a probe.
