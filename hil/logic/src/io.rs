use crate::animation::Playlist;
use crate::sensors::Sensors;
use crate::store::Store;
use crate::{Hardware, Millis};

/// All that a stage of the firmware works with during one tick.
pub struct Io<'a> {
    pub now: Millis,
    pub sensors: &'a Sensors,
    pub playlist: &'a mut Playlist,
    pub store: &'a mut Store,
    pub hardware: &'a mut dyn Hardware,
}

/// Prints a line on the serial port.
macro_rules! say {
    ($io:expr, $($text:tt)*) => {
        $io.hardware.print(format_args!($($text)*))
    };
}

pub(crate) use say;
