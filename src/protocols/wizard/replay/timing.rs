//! How a scenario's clock maps onto the four time controls of the API.

use std::time::{Duration, Instant};

use super::{Endpoint, Pair};
use crate::conformance::Window;
use crate::conformance::server::ServerConfig;
use crate::finding::Stop;
use crate::protocols::wizard::mock::{MINUTES, control};
use crate::rules::{Clocks, Reason, Referee, TimeControl};
use crate::run::Cue;
use crate::scenario::{Action, Scenario};

/// The most real time that a scenario's waits may take without `--slow`.
const MAX_QUICK_WAIT: Duration = Duration::from_secs(20);

pub struct Timing {
    pub minutes: u8,
    /// Why the scenario's waits are left out, and its clocks not compared.
    pub untimed: Option<String>,
}

impl Timing {
    pub fn of(scenario: &Scenario, config: &ServerConfig) -> Self {
        let offered = MINUTES.into_iter().find(|&minutes| control(minutes) == scenario.control);
        let waits =
            scenario.steps.iter().map(|step| if let Action::Wait(time) = step.action { time } else { Duration::ZERO });
        let too_slow = config.outside.is_some() && !config.slow && waits.sum::<Duration>() > MAX_QUICK_WAIT;
        let untimed = match offered {
            None if scenario.control == TimeControl::Unlimited => None,
            None => Some(format!("the API offers 3, 5, 10 or 15 minutes with no increment, not {}", scenario.control)),
            Some(_) if too_slow => Some(format!(
                "its waits take more than {} of real time, which needs --slow",
                Clocks::text(MAX_QUICK_WAIT)
            )),
            Some(_) => None,
        };
        Self { minutes: offered.filter(|_| untimed.is_none()).unwrap_or(15), untimed }
    }

    /// The reference's clocks, if the server's are to be compared with them.
    pub fn scripted(&self, game: &Referee) -> Option<Clocks> {
        game.clocks().filter(|_| self.untimed.is_none())
    }

    /// Lets a scripted wait pass on the server, and says whether a flag has fallen by it.
    pub fn wait(&self, time: Duration, cue: Cue<'_>, endpoint: &Endpoint) -> Result<bool, Stop> {
        let left = cue.before.time_to_flag();
        let falls = left.is_some_and(|left| time >= left);
        match (&self.untimed, left) {
            (Some(why), _) if falls => return Err(Stop::skip(format!("a flag falls in the scenario, but {why}"))),
            (None, Some(left)) if falls => endpoint.wait(left + endpoint.config.tolerance)?,
            (None, Some(_)) => endpoint.wait(time)?,
            _ => {}
        }
        Ok(falls)
    }

    /// Stops a replay that real time has brought too near a flag fall that the scenario lacks.
    pub fn ensure_time_left(&self, pair: &Pair, game: &Referee, config: &ServerConfig) -> Result<(), Stop> {
        let now = Window::since(Instant::now());
        let used = *pair.stopwatch.used(game.rules().turn(), now).end();
        let scripted_fall = game
            .outcome()
            .is_some_and(|end| matches!(end.reason, Reason::Timeout | Reason::TimeoutInsufficientMaterial));
        if config.outside.is_some() && !scripted_fall && used + config.tolerance >= pair.allowance {
            return Err(Stop::skip("on real time, a clock came within the tolerance of running out"));
        }
        Ok(())
    }
}
