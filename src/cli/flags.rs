//! The flags that several commands share.

use std::num::NonZeroUsize;
use std::time::Duration;

use super::client_flags::ClientFlags;
use super::hardware_flags::HardwareFlags;
use crate::input::InputError;
use crate::input::unknown_name;
use crate::rules::DiceRevision;
use crate::run::{Options, Shard};
use crate::scenario::values::parse_duration;
use crate::spec::{Spec, waiver};

pub const TARGET_HELP: &str = "rules, api, board, emu, emu=FILE, rig=FILE, sketch=DIR, adapter=COMMAND, uci=COMMAND, \
                               usi=COMMAND, server=URL, bot=COMMAND, webhook=COMMAND, webhook=URL, or a name in touchmove.toml";

/// Reads a flag's time: `2s`, `500ms`, `1:30`, or seconds.
pub fn duration(text: &str) -> Result<Duration, &'static str> {
    parse_duration(text).filter(|time| !time.is_zero()).ok_or("write a time such as 500ms, 10s or 2m")
}

pub fn protocol(text: &str) -> Result<Spec, String> {
    let names: Vec<_> = Spec::protocols().map(Spec::name).collect();
    Spec::protocols().find(|spec| spec.name().eq_ignore_ascii_case(text)).ok_or_else(|| unknown_name(text, &names))
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Running")]
pub struct RunFlags {
    /// Only cases whose name, path or clause contains TEXT
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Cases at once [default: one a core, and more of those that wait]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Only part K of N; `touchmove merge` joins the JSON reports
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// The seed of generated games, dice and mock opponents
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The longest wait for one answer from an outside target
    #[arg(long, value_name = "TIME", value_parser = duration)]
    timeout: Option<Duration>,
    /// How far an outside server's clocks may be from ours
    #[arg(long, value_name = "TIME", value_parser = duration)]
    tolerance: Option<Duration>,
    /// How long the emulated probe takes over one transfer [default: 2us]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    probe_latency: Option<Duration>,
    /// The Dice Chess rules that the target plays by
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    revision: DiceRevision,
    /// The protocol of a server or a bot, for scenarios that name none [default: the first that plays the game]
    #[arg(long, value_name = "SPEC", value_parser = protocol)]
    protocol: Option<Spec>,
    /// Also run the cases that take minutes of real time
    #[arg(long)]
    slow: bool,
    /// The target does not claim the clauses whose ids start so, and they are not checked; may be repeated
    #[arg(long, value_name = "PREFIX", value_parser = waiver)]
    lacks: Vec<String>,
    #[command(flatten)]
    client: ClientFlags,
    #[command(flatten)]
    hardware: HardwareFlags,
}

impl RunFlags {
    pub fn options(self) -> Result<Options, InputError> {
        let Self {
            filter,
            jobs,
            shard,
            seed,
            timeout,
            tolerance,
            probe_latency,
            revision,
            protocol,
            slow,
            lacks,
            client,
            hardware,
        } = self;
        Ok(Options {
            seed,
            timeout,
            tolerance,
            probe_latency,
            jobs,
            filter,
            shard,
            slow,
            revision,
            protocol,
            lacks,
            ..client.apply(hardware.options()?)
        })
    }
}
