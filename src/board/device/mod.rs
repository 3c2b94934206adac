//! UNFINISHED: device.
