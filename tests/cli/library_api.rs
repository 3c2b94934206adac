//! The crate, as a Rust user's tests call it.

use std::process::ExitCode;

use cozy_chess::{Board, Piece, util};
use touchmove::{Adapter, Certified, Observation, Refusal, Run, Start, Verdict};

use crate::support::{Scratch, touchmove};

/// Shows only its board, and panics at a promotion to a knight.
#[derive(Default)]
struct Fragile(Board);

impl Adapter for Fragile {
    fn start(&mut self, start: &Start) -> Result<Observation, Refusal> {
        self.0 = start.fen.parse().map_err(|_| Refusal::Unsupported)?;
        Ok(Observation::default().fen(&self.0))
    }

    fn play(&mut self, mv: &str) -> Result<Observation, Refusal> {
        let mv = util::parse_uci_move(&self.0, mv).map_err(|_| Refusal::Illegal)?;
        self.0.try_play(mv).map_err(|_| Refusal::Illegal)?;
        assert!(mv.promotion != Some(Piece::Knight), "no knights left");
        Ok(Observation::default().fen(&self.0))
    }
}

#[derive(Default)]
struct Silent;

impl Adapter for Silent {
    fn start(&mut self, _: &Start) -> Result<Observation, Refusal> {
        Ok(Observation::default())
    }

    fn play(&mut self, _: &str) -> Result<Observation, Refusal> {
        Err(Refusal::Unsupported)
    }
}

#[test]
fn a_panic_is_one_finding_that_a_list_can_excuse() {
    let run = Run::new().adapter::<Fragile>().certify("chess").filter("chess.promotion").seed(3);
    let results = run.clone().execute().unwrap();
    let [finding] = &results.findings()[..] else { panic!("{results}") };
    assert!(finding.fails && finding.message.contains("no knights left") && finding.target.ends_with("Fragile"));
    assert_eq!((results.passed(), results.certified()), (false, Some(Certified::No)));
    assert_eq!(results.verdict("chess.process.answers"), Some(Verdict::Failed));
    assert_eq!(results.verdict("chess.end.checkmate"), Some(Verdict::NotChecked));

    let scratch = Scratch::new();
    let list = scratch.write("known.yaml", format!("- {{finding: {}, reason: known}}", finding.id));
    assert!(run.known_failures(list).execute().unwrap().passed());
}

#[test]
fn a_type_that_shows_nothing_and_bad_settings_are_errors() {
    let error = |run: Run| run.execute().unwrap_err().to_string();
    assert!(error(Run::new().adapter::<Silent>().certify("chess").games(1)).contains("nothing was compared"));
    assert!(error(Run::new().on("rules").certify("chses")).contains("did you mean `chess`"));
    assert!(error(Run::new().on("rules").certify("chess").games(usize::MAX)).contains("limited to"));
    assert!(error(Run::new().on("rules").lacks("chess.move")).contains("core"));
}

#[tokio::test]
async fn it_runs_inside_a_runtime() {
    let results = Run::new().path("scenarios/chess/fools-mate.yaml").on("api").execute().unwrap();
    assert!(results.passed(), "{results}");
}

#[test]
#[cfg(target_os = "linux")]
fn it_leaves_the_limits_and_signal_handlers_of_its_host_alone() {
    const NAME: &str = "library_api::it_leaves_the_limits_and_signal_handlers_of_its_host_alone";
    if std::env::var_os("WITH_LOW_LIMIT").is_none() {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", r#"ulimit -Sn 256; exec "$0" --exact "$1""#]).arg(std::env::current_exe().unwrap()).arg(NAME);
        crate::support::Ran::of(shell.env("WITH_LOW_LIMIT", "1")).exits(0).says("1 passed");
        return;
    }
    let settings = || {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let signals: Vec<String> = status
            .lines()
            .filter(|line| line.starts_with("SigCgt") || line.starts_with("SigIgn"))
            .map(Into::into)
            .collect();
        (signals, std::fs::read_to_string("/proc/self/limits").unwrap())
    };
    let before = settings();
    let adapter = format!("adapter={} adapter", crate::support::BINARY);
    assert!(Run::new().path("scenarios/chess/fools-mate.yaml").on("api").on(adapter).execute().unwrap().passed());
    assert_eq!(settings(), before);
}

#[test]
fn a_certificate_is_the_same_as_the_programs() {
    let results = Run::new().on("rules").certify("shogi").games(2).seed(5).execute().unwrap();
    assert_eq!(
        results.to_string(),
        touchmove(&["certify", "shogi", "--on", "rules", "--games", "2", "--seed", "5"]).stdout
    );
}

#[test]
fn a_test_program_that_ignores_every_scenario_fails() {
    const NAME: &str = "library_api::a_test_program_that_ignores_every_scenario_fails";
    if std::path::Path::new(NAME).exists() {
        assert_eq!(Run::new().adapter::<Fragile>().path(NAME).harness(), ExitCode::SUCCESS);
        assert_eq!(Run::new().adapter::<Silent>().path(NAME).harness(), ExitCode::FAILURE);
        return;
    }
    // The harness reads this process's arguments, so the scenario has the name that they select.
    let scratch = Scratch::new();
    scratch.write(NAME, "game: chess\nsteps: [play: e4]");
    let mut this_test = std::process::Command::new(std::env::current_exe().unwrap());
    crate::support::Ran::of(this_test.args(["--exact", NAME]).current_dir(scratch.path(""))).exits(0).says("1 ignored");
}
