//! Which targets each flag is for, so that none is ignored in silence.

use crate::conformance::bot::Start;
use crate::input::InputError;
use crate::spec::Spec;
use crate::target::{Kind, TargetName};

/// What `flag` is for, if that is not a target of this `kind` under this `spec`. Without a spec, any may be met.
pub fn unmet_need(flag: &str, kind: &Kind, spec: Option<Spec>) -> Option<&'static str> {
    let is_under = |specs: &[Spec]| spec.is_none_or(|spec| specs.contains(&spec));
    let (applies, need) = match flag.trim_start_matches('-') {
        "port" => (matches!(kind, Kind::Bot(Start::ByOwner | Start::RunningHandler(_))), "--on bot and webhook=URL"),
        "bind" | "advertise" => (matches!(kind, Kind::Bot(_)), "a bot or a webhook"),
        "intercept" => {
            (matches!(kind, Kind::Bot(start) if start.command().is_some()), "bot=COMMAND and webhook=COMMAND")
        }
        "secret" => (matches!(kind, Kind::Bot(start) if start.is_webhook()), "webhook=URL and webhook=COMMAND"),
        "webhook-path" => (matches!(kind, Kind::Bot(Start::Handler(_))), "webhook=COMMAND"),
        "seat-code" => {
            (matches!(kind, Kind::Server(_) | Kind::Api) && is_under(&[Spec::Robokade]), "a Robokade server")
        }
        "tolerance" => (matches!(kind, Kind::Server(_)), "server=URL"),
        "transcripts" => (matches!(kind, Kind::Bot(_) | Kind::Server(_) | Kind::Api), "a bot or a server"),
        "revision" => (is_under(&[Spec::Dice, Spec::DiceApi]), "Dice Chess"),
        "probe-latency" => (matches!(kind, Kind::Emu(_) | Kind::Rig(_)), "emu"),
        "wiring" => (matches!(kind, Kind::Sketch(_) | Kind::Emu(_) | Kind::Rig(_)), "sketch=DIR, emu and rig=FILE"),
        "32-bit" | "millis-wrap" => (matches!(kind, Kind::Sketch(_)), "sketch=DIR"),
        _ => return None,
    };
    (!applies).then_some(need)
}

/// Fails unless `flag` applies to one of `targets`.
pub fn ensure_applies(flag: &str, targets: &[TargetName], spec: Option<Spec>) -> Result<(), InputError> {
    let needs: Option<Vec<_>> = targets.iter().map(|target| unmet_need(flag, target.kind(), spec)).collect();
    match needs.as_deref() {
        Some([need, ..]) => {
            Err(InputError::new(format!("--{flag} does not apply here")).hint(format!("it is for {need}")))
        }
        _ => Ok(()),
    }
}
