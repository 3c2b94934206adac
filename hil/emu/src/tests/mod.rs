//! The chip from the firmware's side. Addresses and expectations come from the datasheet.

mod flash;
mod peripherals;
mod processors;
mod waiting;
