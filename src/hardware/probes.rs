//! Choosing a probe from those that are attached.

use probe_rs::probe::DebugProbeSelector;
use probe_rs::probe::list::{Accessibility, Lister, ProbeListItem};

use super::unusable;
use crate::error::Error;

pub const PERMISSIONS: &str = "install the udev rule of docs/hardware.md, then plug the probe in again";

/// Its selector, as a rig file wants it, and its name.
pub fn describe_probe(probe: &ProbeListItem) -> String {
    let denied = if probe.accessibility == Accessibility::PermissionDenied { ": no permission to open it" } else { "" };
    // One USB device can hold several probes, which only the interface in this selector tells apart.
    format!("{} ({}){denied}", DebugProbeSelector::from(&probe.info), probe.info.identifier)
}

pub fn no_probe() -> Error {
    unusable(
        "no debug probe is attached",
        "check the probe's USB cable and that `lsusb` shows it; in a container or a VM, pass the device through. \
         With no hardware, use `--on emu`",
    )
}

pub fn select(lister: &Lister, wanted: Option<&DebugProbeSelector>) -> Result<ProbeListItem, Error> {
    let attached = lister.list_all_with_access();
    let listed = attached.iter().map(describe_probe).collect::<Vec<_>>().join(", ");
    let mut matching = attached.iter().filter(|probe| wanted.is_none_or(|wanted| wanted.matches_probe(&probe.info)));
    match (matching.next(), matching.next(), wanted) {
        (None, _, Some(wanted)) if !attached.is_empty() => {
            Err(unusable(format!("the probe {wanted} is not attached"), &format!("set `probe` to one of {listed}")))
        }
        (None, ..) => Err(no_probe()),
        (Some(_), Some(_), _) => {
            Err(unusable("several probes are attached", &format!("set `probe` to one of {listed}")))
        }
        (Some(probe), ..) if probe.accessibility == Accessibility::PermissionDenied => {
            Err(unusable(describe_probe(probe), PERMISSIONS))
        }
        (Some(probe), ..) => Ok(probe.clone()),
    }
}

#[cfg(test)]
mod tests {
    use probe_rs::probe::cmsisdap::CmsisDapFactory;
    use probe_rs::probe::list::ProbeLister;
    use probe_rs::probe::{DebugProbeError, DebugProbeInfo, Probe};

    use super::*;

    #[derive(Debug)]
    struct Forbidden;

    impl ProbeLister for Forbidden {
        fn open(&self, _: &DebugProbeSelector) -> Result<Probe, DebugProbeError> {
            unreachable!("it is only listed")
        }

        fn list_with_access(&self, _: Option<&DebugProbeSelector>) -> Vec<ProbeListItem> {
            let info =
                DebugProbeInfo::new("Debug Probe", 0x2e8a, 0xc, Some("E6".into()), &CmsisDapFactory, Some(0), false);
            vec![ProbeListItem { info, accessibility: Accessibility::PermissionDenied }]
        }
    }

    #[test]
    fn a_probe_that_may_not_be_opened_points_to_the_udev_rule() {
        let error = select(&Lister::with_lister(Box::new(Forbidden)), None).unwrap_err().to_string();
        assert_eq!(error, format!("2e8a:000c-0:E6 (Debug Probe): no permission to open it\n  hint: {PERMISSIONS}"));
    }
}
