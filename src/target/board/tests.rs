//! The judge against variants of our firmware.

#[path = "../../../fixtures/faulty/firmware/mod.rs"]
mod variants;

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::{Arc, LazyLock};

use variants::{
    BLOCKED_BY_A_REQUEST, CASTLING_AS_A_KING_MOVE, DAZZLED, Evasion, FAULTY, FRAGILE, HARMLESS, LAZY, Make,
    NO_DIFFICULTIES, NO_TURNS_OR_CHECKS, ONE_WRONG_HINT, RESET_BY_A_FUMBLE, RESET_BY_PLAY, STAGED, WORSE_AFTER_A_RESET,
    against_ai, evading, sensor_test_by_post,
};

use super::Boards;
use crate::board::device::Simulated;
use crate::board::situations::Situation;
use crate::finding::{Divergence, Severity, Signature};
use crate::rules::Game;
use crate::run::{CaseResult, MomentKind, Options, Status, Subject, replay};
use crate::scenario::{Document, Scenario, Source};
use crate::spec::{ClauseId, Level, Spec, openchess};
use crate::triage::Series;

const SOUND: Make = || Box::new(Simulated::new());

static SUITE: LazyLock<Vec<Scenario>> =
    LazyLock::new(|| Source::suite("board").into_iter().map(|source| source.load().unwrap()).collect());

static SITUATIONS: LazyLock<Vec<Scenario>> = LazyLock::new(|| Situation::all().map(Situation::case).collect());

fn every_case() -> impl Iterator<Item = &'static Scenario> {
    SUITE.iter().chain(&*SITUATIONS)
}

fn named(stem: &str) -> &'static Scenario {
    SUITE.iter().find(|scenario| scenario.document().name().ends_with(&format!("/{stem}.yaml"))).expect(stem)
}

fn read(text: &str) -> Scenario {
    Scenario::read(Document::new("steps.yaml", text)).unwrap()
}

fn steps(steps: &str) -> Scenario {
    read(&format!("game: chess\nsteps: [{steps}]\n"))
}

fn in_full(points: &str) -> BTreeSet<String> {
    points.split_whitespace().map(|point| format!("openchess.{point}")).collect()
}

fn on(make: Make, scenario: &Scenario) -> CaseResult {
    replay(scenario, &Boards::new(move || Ok(make())), &Options::default()).unwrap()
}

fn on_our_firmware(text: &str) -> CaseResult {
    on(SOUND, &steps(text))
}

fn blamed<'a>(results: impl IntoIterator<Item = &'a CaseResult>) -> BTreeSet<String> {
    results.into_iter().flat_map(CaseResult::divergences).map(|breach| breach.clause.to_string()).collect()
}

fn findings<'a>(results: impl IntoIterator<Item = &'a CaseResult>) -> BTreeSet<Signature> {
    results.into_iter().flat_map(CaseResult::divergences).map(Divergence::signature).collect()
}

/// A faulty variant, and how it fared in the scenarios that are about its fault.
struct Trial {
    name: String,
    make: Make,
    clauses: BTreeSet<String>,
    scenarios: Vec<&'static Scenario>,
    results: Vec<CaseResult>,
}

static TRIALS: LazyLock<Vec<Trial>> = LazyLock::new(|| {
    let trial = |name, make, clauses, scenarios: Vec<&'static Scenario>| {
        let results = scenarios.iter().map(|scenario| on(make, scenario)).collect();
        Trial { name, make, clauses, scenarios, results }
    };
    let faulty = FAULTY.iter().map(|&(fault, clauses, make)| {
        let covering = SUITE.iter().filter(|scenario| scenario.covers.contains(&clauses[0])).collect();
        trial(fault.to_owned(), make, clauses.iter().map(|clause| clause.to_string()).collect(), covering)
    });
    let fragile = FRAGILE.iter().map(|&(fault, clauses, make)| {
        let covering = every_case().filter(|scenario| scenario.covers.contains(&clauses[0])).collect();
        trial(fault.to_owned(), make, clauses.iter().map(|clause| clause.to_string()).collect(), covering)
    });
    let staged = STAGED.iter().map(|&(fault, scenario, points, make)| {
        trial(format!("{fault}, in {scenario}"), make, in_full(points), vec![named(scenario)])
    });
    faulty.chain(fragile).chain(staged).collect()
});

fn assert_none(problems: impl Iterator<Item = String>) {
    let problems: Vec<String> = problems.collect();
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}

#[test]
fn each_fault_is_laid_to_its_clauses_alone() {
    assert_none(TRIALS.iter().filter(|trial| blamed(&trial.results) != trial.clauses).map(|trial| {
        let found =
            trial.results.iter().flat_map(CaseResult::divergences).map(|breach| (breach.clause, &breach.message));
        format!("{}: {:?}", trial.name, found.collect::<Vec<_>>())
    }));
}

#[test]
fn each_fault_is_one_finding() {
    assert_none(TRIALS.iter().filter_map(|trial| {
        let found = findings(&trial.results);
        // The alarm can be judged only in firmware whose self-tests fail as well.
        let faults =
            if trial.clauses == in_full("boot.self-tests boot.alarm") { 2 } else { trial.clauses.len().min(1) };
        (found.len() != faults)
            .then(|| format!("{}: {:?}", trial.name, found.iter().map(|it| (it.clause, &it.kind)).collect::<Vec<_>>()))
    }));
}

/// A list of known failures holds findings, so it would excuse a fault that gives no other.
#[test]
fn no_faults_findings_excuse_another() {
    let faults = TRIALS.iter().filter(|trial| !trial.clauses.is_empty());
    let faults: Vec<_> = faults.map(|trial| (&*trial.name, findings(&trial.results))).collect();
    let pairs =
        faults.iter().enumerate().flat_map(|(at, first)| faults[at + 1..].iter().map(move |next| [first, next]));
    let excused = pairs.filter(|[(_, first), (_, next)]| first.is_subset(next) || next.is_subset(first));
    assert_eq!(
        excused.map(|[first, next]| [first.0, next.0]).collect::<Vec<_>>(),
        [
            // Each of these is one fault, with and without a power cut that has nothing to do with it.
            ["castling is not offered", "it was not offered before, in save-castling-white"],
            ["Easy searches as deep as Medium", "it was wrong before, in ai-resume"],
            // The second has the fault of the first, and another.
            ["a failed self-test raises the alarm, in boot-set-up", "it flashes four times, in boot-set-up"],
            ["a failed self-test raises the alarm, in boot-set-up", "it prints no warning, in boot-set-up"],
            // One fault again, with and without a power cut.
            ["a new knight also moves as a queen, in promotion-knight", "it was one before, in save-promotion"],
            // Firmware confirms both moves with one routine, whose fault must not be two findings.
            ["the player's move is confirmed in white, in ai-request", "so is the engine's, in ai-request"],
        ]
    );
}

/// Where a faulty variant would show its fault, these show nothing more. One that crashes there
/// has just the evidence that was earned before.
#[test]
fn firmware_that_avoids_a_situation_proves_nothing_of_it() {
    let held = |make: Make, evasion, scenario| {
        let boards = Boards::new(move || Ok(evading(make(), evasion))).with_spares(false);
        let result = replay(scenario, &boards, &Options::default()).unwrap();
        let passed = result.held.iter().filter(|&&clause| result.divergences().all(|breach| breach.clause != clause));
        passed.map(|clause| clause.to_string()).collect::<BTreeSet<_>>()
    };
    // Firmware that goes on scanning does keep running.
    assert_none(TRIALS.iter().filter(|trial| trial.clauses != in_full("firmware.running")).flat_map(|trial| {
        let mut failed = trial.scenarios.iter().zip(&trial.results).filter(|(_, result)| !blamed([*result]).is_empty());
        let scenario = failed.next().map(|(scenario, _)| *scenario);
        let earned = scenario.map(|scenario| held(trial.make, Evasion::Crash, scenario)).unwrap_or_default();
        [Evasion::GoDark, Evasion::Stall].into_iter().filter_map(move |evasion| {
            let unearned = &(&held(trial.make, evasion, scenario?) - &earned) & &trial.clauses;
            (!unearned.is_empty()).then(|| format!("{}, {evasion:?}: {unearned:?}", trial.name))
        })
    }));
}

#[test]
fn lazy_firmware_passes_no_clause_that_it_dodges() {
    assert_none(LAZY.iter().filter_map(|&(name, dodged, make)| {
        let is_dodged =
            |clause: &ClauseId| dodged.split(' ').any(|start| clause.id.starts_with(&format!("openchess.{start}")));
        let scenarios = every_case().filter(|scenario| scenario.covers.iter().any(is_dodged));
        let results: Vec<_> = scenarios.map(|scenario| on(make, scenario)).collect();
        let (held, failed) = (results.iter().flat_map(|result| &result.held), blamed(&results));
        let passed: BTreeSet<_> = held.filter(|clause| is_dodged(clause) && !failed.contains(clause.id)).collect();
        (results.is_empty() || !passed.is_empty()).then(|| format!("{name}: {passed:?}"))
    }));
}

#[test]
fn the_worst_faults_rank_first() {
    for (fault, severity) in [
        ("it freezes there", Severity::Fatal),
        ("nothing is saved", Severity::Fatal),
        ("a pawn is offered three steps", Severity::WrongState),
        ("checkmate is missed, in end-white-mates", Severity::WrongState),
        ("a move is confirmed once", Severity::WrongSignal),
    ] {
        let trial = TRIALS.iter().find(|trial| trial.name == fault).expect(fault);
        let ranks = trial.results.iter().flat_map(CaseResult::divergences).map(Divergence::effective_severity);
        assert_eq!(ranks.min(), Some(severity), "{fault}");
    }
}

#[test]
fn a_scenario_goes_on_with_a_fresh_board_after_a_lost_game() {
    let forgetful = TRIALS.iter().find(|trial| trial.name == "nothing is saved").unwrap().make;
    let scenario = steps("play: e4 d5, power: cycle, play: exd5");
    let result = on(forgetful, &scenario);
    assert_eq!(blamed([&result]), in_full("save.resume"));
    assert!(result.held.contains(&openchess::MOVE_CAPTURE));

    let one_board = Boards::new(move || Ok(forgetful())).with_spares(false);
    let result = replay(&scenario, &one_board, &Options::default()).unwrap();
    assert_eq!(blamed([&result]), in_full("save.resume"));
    assert!(!result.held.contains(&openchess::MOVE_CAPTURE));
}

#[test]
fn a_fault_of_both_modes_is_one_finding_and_that_of_one_mode_another() {
    let scenarios = [steps("play: e4"), read("game: chess\nboard: easy\nsteps: [play: e4]")];
    let shared = scenarios.each_ref().map(|scenario| on(ONE_WRONG_HINT, scenario));
    assert_eq!((blamed(&shared), findings(&shared).len()), (in_full("legal.movement ai.rules"), 1));
    let separate = on(|| against_ai(ONE_WRONG_HINT()), &scenarios[1]);
    assert!(findings([&separate]).len() == 1 && findings([&separate]) != findings(&shared));
}

#[test]
fn every_clause_is_broken_by_some_fault() {
    let mut broken: BTreeSet<String> = STAGED.iter().flat_map(|fault| in_full(fault.2)).collect();
    broken.extend(FAULTY.iter().chain(FRAGILE).flat_map(|fault| fault.1).map(|clause| clause.to_string()));
    let clauses = Spec::Openchess.clauses().iter().map(|clause| clause.id);
    assert_eq!(clauses.filter(|&id| !broken.contains(id)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_clause_is_held_only_where_it_was_put_to_the_test() {
    for (tested, untested, points) in [
        ("ai-easy-slow", "ai-easy", "difficulty.patience difficulty.timeout ai.thinking"),
        ("ai-capture", "ai-easy", "ai.capture"),
        ("turn-breathing", "move-first", "turn.breathes reset.not-at-start"),
        ("check", "move-first", "check.blink serial.check"),
        ("end-repetition", "move-printed", "end.repetition"),
        ("promotion-crowded", "promotion-queen", "promotion.crowded"),
        ("promotion-knight", "move-first", "promotion.piece"),
        ("end-bare-kings", "end-black-mates", "end.final"),
        ("save-fifty-moves", "end-fifty-moves", "save.fifty-moves"),
        ("castling-two-handed", "castling-kingside", "move.two-handed"),
    ] {
        let [tested, untested] = [tested, untested].map(|stem| on(SOUND, named(stem)).held);
        for clause in in_full(points) {
            assert!(
                tested.iter().any(|found| found.id == clause) && !untested.iter().any(|found| found.id == clause),
                "{clause}"
            );
        }
    }
}

#[test]
fn brightness_shade_and_speed_are_no_faults() {
    let accused = HARMLESS.iter().map(|&(variant, make)| {
        (variant, blamed(&every_case().map(|scenario| on(make, scenario)).collect::<Vec<_>>()))
    });
    assert_eq!(accused.filter(|(_, clauses)| !clauses.is_empty()).collect::<Vec<_>>(), []);
}

#[test]
fn a_wrong_hint_is_found_with_no_expectation_and_hides_nothing() {
    let text = "name: open\ngame: chess\nsteps:\n  - play: d4 d5\n  - play: e4 dxe4\n";
    let result = on(ONE_WRONG_HINT, &Scenario::read(Document::new("open.yaml", text)).unwrap());
    assert_eq!(result.status, Status::Failed);
    assert!(result.held.contains(&openchess::MOVE_CAPTURE));
    let breach = result.divergence.unwrap();
    assert_eq!((breach.line, breach.clause), (5, openchess::LEGAL_MOVEMENT));
    let frames = breach.leds.unwrap();
    assert_eq!((frames.expected.get("e5"), frames.actual["e5"].as_str()), (None, "white"));
}

#[test]
fn moves_that_bring_the_pieces_home_may_be_taken_for_a_reset() {
    let text = "name: home\ngame: chess\nsteps:\n  - play: Nf3 Nf6 Ng1 Ng8 e4\n";
    let result = on(RESET_BY_PLAY, &Scenario::read(Document::new("home.yaml", text)).unwrap());
    assert_eq!((result.status, result.divergences().count()), (Status::Passed, 0));
}

#[test]
fn a_game_that_a_reset_ends_before_its_first_move_is_skipped() {
    let result = on(RESET_BY_A_FUMBLE, &steps("lift: g8, place: g8, play: e4"));
    assert_eq!((result.status, result.divergences().count()), (Status::Skipped, 0));
}

#[test]
fn nothing_is_a_must_once_the_rules_have_drawn_the_game() {
    let level = |laps| {
        let scenario = steps(&format!("play: d4 d5 {} e4", "Nf3 Nf6 Ng1 Ng8 ".repeat(laps)));
        on(ONE_WRONG_HINT, &scenario).divergences().map(|found| found.level).collect::<Vec<_>>()
    };
    assert_eq!([level(3), level(4)], [[Level::Must], [Level::Should]]);
}

#[test]
fn a_divergence_marks_the_moment_of_its_headline() {
    for trial in TRIALS.iter() {
        for (result, found) in trial.results.iter().flat_map(|it| it.divergences().map(move |found| (it, found))) {
            let moment = &result.timeline[found.moment.expect(&trial.name)];
            let deed = moment.label.split_once("... ").map_or(&*moment.label, |(_, reply)| reply);
            assert_eq!(moment.step, found.step, "{}", trial.name);
            assert!(moment.kind == MomentKind::Question || found.context.ends_with(deed), "{}", trial.name);
        }
    }
    let result = on(ONE_WRONG_HINT, &steps("play: d4 d5 e4 e6 Nf3"));
    assert_eq!(result.timeline[result.divergence.as_ref().unwrap().moment.unwrap()].label, "2. e4");
}

#[test]
fn a_long_wait_is_declined_at_once() {
    for long in [
        "play: e4, wait: 364d",
        "wait: 5h, play: e4, wait: 5h",
        "power: off, power: on, wait: 7h",
        "play: e4, sweep: {over: 1s, phases: 200}, wait: 5h",
    ] {
        let result = on(|| unreachable!("no board is needed"), &steps(long));
        let reason = "it waits more than 6h with the board switched on, which needs --slow";
        assert_eq!((result.status, result.reason.as_deref()), (Status::Skipped, Some(reason)), "{long}");
    }
    assert_eq!(on_our_firmware("play: e4, power: off, wait: 364d, power: on, play: e5").status, Status::Passed);
}

#[test]
fn with_slow_a_long_wait_is_run_and_judged() {
    let options = Options { slow: true, ..Options::default() };
    let board = super::simulated(&options).unwrap();
    let result = replay(&steps("play: e4, wait: 361m, expect: {leds: off}"), &*board, &options).unwrap();
    assert_eq!((result.status, result.divergence.unwrap().step), (Status::Failed, 3));
}

#[test]
fn lights_that_a_long_wait_has_pushed_out_of_the_record_are_not_judged() {
    for reply in ["{reply: silent, wait: false}", "{reply: e7e5, after: 5s, wait: false}"] {
        let result =
            on(SOUND, &read(&format!("game: chess\nboard: easy\nsteps: [engine: {reply}, play: e4, wait: 1h]")));
        assert_eq!((result.status, blamed([&result])), (Status::Passed, [].into()), "{reply}");
        assert!(!result.held.contains(&openchess::AI_THINKING), "{reply}");
    }
}

#[test]
fn a_pawn_may_be_swapped_for_its_piece_while_the_selector_is_pressed() {
    let promoted = "play: a4 b5 axb5 a6 bxa6 Bb7 axb7 Nc6, lift: b7 a8, place: a8, lift: a1, place: a1";
    let result = on_our_firmware(&format!("{promoted}, lift: a8, place: a8, lift: a1, place: a1, play: Nb8 Qf3"));
    assert_eq!((result.status, result.divergences().count(), result.reason.as_deref()), (Status::Passed, 0, None));
}

#[test]
fn a_boot_that_the_manual_leaves_open_is_followed_only_as_far_as_it_is_known() {
    for (steps, stops) in [
        ("power: cycle, choose: human, play: e4", false),
        ("play: e4 e5, lift: g1, power: off, place: g1, power: on, play: Nf3", false),
        ("play: e4 d5, lift: e4 d5, place: d5, power: off, lift: a2, power: on, place: a2, play: Qxd5", false),
        ("play: e4 d5, power: off, lift: a2, power: on, play: exd5", true),
        ("lift: e2, power: cycle, place: e2", true),
        ("play: f3 e5 g4 Qh4, power: cycle, lift: h4", false),
    ] {
        let result = on_our_firmware(steps);
        let stopped = result.reason.is_some_and(|reason| reason.contains("the manual does not say"));
        assert_eq!((result.status, stopped), (Status::Passed, stops), "{steps}");
    }
}

#[test]
fn a_board_sees_the_pieces_that_it_booted_with_before_they_are_put_back() {
    let moved = "engine: {reply: e7e5, after: 6s, wait: false}, play: e4, power: off, lift: e7, place: e5, power: on";
    let steps = format!("{moved}, lift: e5, place: e7, expect: {{serial: e5 is occupied}}");
    let result = on(BLOCKED_BY_A_REQUEST, &read(&format!("game: chess\nboard: easy\nsteps: [{steps}]\n")));
    assert_eq!((result.status, result.divergence), (Status::Passed, None));
    assert_eq!(result.reason, None);
}

#[test]
fn a_move_is_not_played_while_a_piece_is_in_the_air() {
    let scenario = Scenario::read(Document::new("air.yaml", "game: chess\nsteps: [lift: g1, play: e4]")).unwrap();
    let error = replay(&scenario, &Boards::new(|| Ok(SOUND())), &Options::default()).unwrap_err();
    assert!(error.to_string().contains("a piece is out of place"), "{error}");
}

#[test]
fn sensor_test_is_judged_on_a_board_that_opens_it_from_its_web_page_alone() {
    let result = on(sensor_test_by_post, named("menu-sensor-test"));
    let found: Vec<_> = result.divergences().map(|breach| breach.clause).collect();
    assert_eq!((result.status, found), (Status::Passed, vec![openchess::SENSOR_TEST_SELECT]));
    assert!(result.held.contains(&openchess::SENSOR_TEST_BLUE));
}

#[test]
fn a_missing_difficulty_menu_is_one_finding_and_the_rest_is_judged() {
    let results = ["ai-joining", "ai-request", "ai-reset", "ai-easy-slow"].map(|stem| on(NO_DIFFICULTIES, named(stem)));
    let of_the_menu = |found: &&Divergence| found.clause != openchess::MENU_CONFIRM;
    let kinds: BTreeSet<_> =
        results.iter().flat_map(CaseResult::divergences).filter(of_the_menu).map(|it| &*it.kind).collect();
    assert_eq!(kinds, ["none is offered"].into());
    for clause in [openchess::WIFI_PROGRESS, openchess::WIFI_SUCCESS, openchess::AI_POSITION] {
        assert!(results.iter().any(|result| result.held.contains(&clause)), "{clause}");
    }
    assert!(results.iter().all(|result| !result.held.contains(&openchess::DIFFICULTY_DEPTH)));
}

#[test]
fn castling_that_is_taken_for_a_king_move_is_one_finding() {
    let result = on(CASTLING_AS_A_KING_MOVE, named("ai-castling"));
    let found: Vec<_> = result.divergences().map(|found| (found.clause, &*found.message)).collect();
    assert_eq!(found, [(openchess::AI_RULES, "e1g1 was made, but the engine was asked about another move")]);
}

#[test]
fn the_answer_to_the_judges_own_lift_is_no_signal() {
    // The king has the most moves, so the judge lifts it to learn whose turn it is.
    let result = on(NO_TURNS_OR_CHECKS, &steps("play: e4 f6 a3 e6 a4 h6 Qh5+"));
    let blinks = result.divergences().filter(|found| found.clause == openchess::CHECK_BLINK);
    assert_eq!(blinks.map(|found| &*found.kind).collect::<Vec<_>>(), ["never"]);
}

/// Plays the first batch of generated games, until `is_enough` says so. Says whether it did.
fn generated(make: Make, games: usize, mut is_enough: impl FnMut(&Scenario, &CaseResult) -> bool) -> bool {
    let subject = Subject { name: "board".into(), target: Arc::new(Boards::new(move || Ok(make()))) };
    let mut was_enough = false;
    let receive = |_, scenario: &Scenario, result| {
        was_enough = is_enough(scenario, &result);
        if was_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    Series::new(Game::Chess, subject).play(1..games + 1, &Options::default(), receive).unwrap();
    was_enough
}

#[test]
fn generated_games_alone_find_the_faults_of_a_clumsy_hand() {
    for &(fault, clauses, make) in FRAGILE {
        assert!(generated(make, 50, |_, result| blamed([result]).contains(clauses[0].id)), "{fault}");
    }
}

#[test]
fn generated_games_alone_find_a_fault_of_the_game_after_a_reset() {
    assert!(generated(WORSE_AFTER_A_RESET, 10, |_, result| blamed([result]) == in_full("reset.fresh")));
}

#[test]
fn generated_games_are_of_both_modes_and_our_firmware_plays_them_to_the_end() {
    let mut against_ai = 0;
    generated(SOUND, 30, |scenario, result| {
        let (reread, reason) = (read(&scenario.to_string()), result.reason.as_deref().unwrap_or_default());
        against_ai += usize::from(reread.board.is_some());
        assert_eq!(
            (result.status, blamed([result]), result.stopped_at),
            (Status::Passed, [].into(), None),
            "{reason}\n{scenario}"
        );
        false
    });
    assert_eq!(against_ai, 15);
}

#[test]
fn our_firmware_goes_through_every_situation_and_shows_its_clause() {
    assert_none(SITUATIONS.iter().filter_map(|scenario| {
        let result = on(SOUND, scenario);
        let is_shown =
            result.stopped_at.is_none() && blamed([&result]).is_empty() && result.held.contains(&scenario.covers[0]);
        let found: Vec<_> = result.divergences().map(|found| &found.message).collect();
        (!is_shown).then(|| format!("{}: {:?} {found:?}", scenario.name, result.reason))
    }));
}

#[test]
fn a_sweep_gives_the_share_of_the_phases_that_fail() {
    let swept =
        |time| steps(&format!("play: f3 e5 g4 Qh4, sweep: {{over: 4s, phases: 8}}, lift: {{square: h4, for: {time}}}"));
    // It is blind for 3 s in 4, so a lift of 1 s is missed if it begins within a stretch of
    // just over 2 s. That holds four or five of the phases.
    let missed = on(DAZZLED, &swept("1s")).divergence.unwrap();
    let share = missed.message.split_once("h4 was lifted for 1s, in ").unwrap().1;
    assert!(["4 of 8 phases (50%)", "5 of 8 phases (62%)"].contains(&share), "{share}");
    let felt = on(DAZZLED, &swept("4s"));
    assert_eq!((felt.status, felt.reason.as_deref()), (Status::Passed, Some("0 of 8 phases (0%) diverged")));
}

#[test]
fn the_pace_decides_whether_a_move_is_hurried() {
    let blind = TRIALS.iter().find(|trial| trial.clauses == in_full("move.hurried")).unwrap().make;
    assert_eq!(blamed([&on(blind, &steps("pace: 500ms, play: e4 e5 Nf3"))]), in_full("move.hurried"));
    assert_eq!(blamed([&on(blind, &steps("pace: 2s, play: e4 e5 Nf3"))]), in_full(""));
}
