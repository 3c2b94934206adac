//! The probe as probe-rs sees it. All that lies above single register transfers is probe-rs's own code.

use std::io::ErrorKind;
use std::sync::Arc;

use probe_rs::CoreStatus;
use probe_rs::architecture::arm::sequences::ArmDebugSequence;
use probe_rs::architecture::arm::{
    ArmCommunicationInterface, ArmDebugInterface, ArmError, DapProbe, RawDapAccess, RegisterAddress,
};
use probe_rs::probe::{DebugProbe, DebugProbeError, WireProtocol};

use super::ports::Ports;
use super::{NAME, SoftProbe};
use crate::picos;

/// As many writes as fit in a CMSIS-DAP packet of 64 bytes.
const BATCH: usize = 12;

#[derive(Debug)]
pub struct Driver {
    probe: SoftProbe,
    ports: Ports,
    /// As with a CMSIS-DAP probe, writes wait on the host for a read, a flush or a full packet.
    unsent: Vec<(RegisterAddress, u32)>,
    speed_khz: u32,
}

impl Driver {
    pub fn new(probe: SoftProbe) -> Self {
        Self { ports: Ports::new(probe.target_id, picos(probe.latency)), probe, unsent: Vec::new(), speed_khz: 1000 }
    }

    fn check_cable(&self) -> Result<(), DebugProbeError> {
        if self.probe.is_plugged_in() { Ok(()) } else { Err(DebugProbeError::Usb(ErrorKind::NotConnected.into())) }
    }
}

fn lacks<T>(command_name: &'static str) -> Result<T, DebugProbeError> {
    Err(DebugProbeError::CommandNotSupportedByProbe { command_name })
}

impl DebugProbe for Driver {
    fn get_name(&self) -> &str {
        NAME
    }

    fn speed_khz(&self) -> u32 {
        self.speed_khz
    }

    fn set_speed(&mut self, speed_khz: u32) -> Result<u32, DebugProbeError> {
        self.speed_khz = speed_khz;
        Ok(speed_khz)
    }

    fn attach(&mut self) -> Result<(), DebugProbeError> {
        self.check_cable()
    }

    fn detach(&mut self) -> Result<(), probe_rs::Error> {
        Ok(())
    }

    fn target_reset(&mut self) -> Result<(), DebugProbeError> {
        lacks("target_reset")
    }

    fn target_reset_assert(&mut self) -> Result<(), DebugProbeError> {
        lacks("target_reset_assert")
    }

    fn target_reset_deassert(&mut self) -> Result<(), DebugProbeError> {
        lacks("target_reset_deassert")
    }

    fn select_protocol(&mut self, protocol: WireProtocol) -> Result<(), DebugProbeError> {
        if protocol == WireProtocol::Swd { Ok(()) } else { Err(DebugProbeError::UnsupportedProtocol(protocol)) }
    }

    fn active_protocol(&self) -> Option<WireProtocol> {
        Some(WireProtocol::Swd)
    }

    fn has_arm_interface(&self) -> bool {
        true
    }

    fn try_get_arm_debug_interface<'probe>(
        self: Box<Self>,
        sequence: Arc<dyn ArmDebugSequence>,
    ) -> Result<Box<dyn ArmDebugInterface + 'probe>, (Box<dyn DebugProbe>, ArmError)> {
        Ok(ArmCommunicationInterface::create(self, sequence, false))
    }

    fn into_probe(self: Box<Self>) -> Box<dyn DebugProbe> {
        self
    }

    fn try_as_dap_probe(&mut self) -> Option<&mut dyn DapProbe> {
        Some(self)
    }
}

impl RawDapAccess for Driver {
    fn raw_read_register(&mut self, address: RegisterAddress) -> Result<u32, ArmError> {
        self.raw_flush()?;
        Ok(self.ports.read(&mut self.probe.chip(), address)?)
    }

    fn raw_write_register(&mut self, address: RegisterAddress, value: u32) -> Result<(), ArmError> {
        self.unsent.push((address, value));
        if self.unsent.len() < BATCH { Ok(()) } else { self.raw_flush() }
    }

    fn raw_flush(&mut self) -> Result<(), ArmError> {
        let cable = self.check_cable();
        let mut batch = self.unsent.drain(..);
        cable?;
        Ok(batch.try_for_each(|(address, value)| self.ports.write(&mut self.probe.chip(), address, value))?)
    }

    fn jtag_sequence(&mut self, _: u8, _: bool, _: u64) -> Result<(), DebugProbeError> {
        lacks("jtag_sequence")
    }

    fn swj_sequence(&mut self, length: u8, bits: u64) -> Result<(), DebugProbeError> {
        self.ports.sequence(&self.probe.chip(), length, bits);
        self.check_cable()
    }

    fn swj_pins(&mut self, _: u32, _: u32, _: u32) -> Result<u32, DebugProbeError> {
        lacks("swj_pins")
    }

    fn into_probe(self: Box<Self>) -> Box<dyn DebugProbe> {
        self
    }

    fn core_status_notification(&mut self, _: CoreStatus) -> Result<(), DebugProbeError> {
        Ok(())
    }
}

impl DapProbe for Driver {}
