//! Several bots in one job, `touchmove.toml`, and the flags that only some targets take.

use crate::support::{Scratch, bot, root, touchmove};

fn command(script: &str) -> String {
    bot(&format!("python3 {}/fixtures/{script}", root().display()))
}

#[test]
fn each_bot_of_a_job_has_its_own_verdicts_and_its_own_known_failures() {
    let (scratch, sound, faulty) =
        (Scratch::new(), command("bots/dice_bot.py"), command("faulty/bots/dice_bots.py SendsAShortSeed"));
    let config = format!(
        "[defaults]\nfilter = 'no faults'\ntimeout = '60s'\n
[targets.sound]\nspec = 'dice-api'\non = {sound:?}\n
[targets.short-seed]\nspec = 'dice-api'\non = {faulty:?}\n"
    );
    scratch.write("touchmove.toml", &config);
    let ran = scratch.run(&["certify", "--html", "all.html"]).exits(1).says("@sound").says("@short-seed");
    let row = ran.stdout.lines().rfind(|line| line.contains("client.seed ")).unwrap_or_default();
    assert!(row.ends_with("FAIL   ok"), "{}", ran.stdout);
    assert!(std::fs::read_to_string(scratch.path("all.html")).unwrap().contains("@short-seed"));

    scratch.run(&["certify", "--on", "sound"]).exits(0).omits("short-seed");
    scratch.run(&["certify", "--on", "short-seed", "--write-known-failures", "known.yaml"]);
    scratch.write("touchmove.toml", format!("{config}known-failures = 'known.yaml'\n"));
    scratch.run(&["certify"]).exits(0);
    scratch.write(
        "touchmove.toml",
        format!("{config}known-failures = 'known.yaml'\n[targets.twin]\nspec = 'dice-api'\non = {faulty:?}"),
    );
    scratch.run(&["certify"]).exits(1);
}

#[test]
fn a_target_has_its_folder_its_variables_and_its_filled_in_files() {
    let scratch = Scratch::new();
    let example = command("bots/dice_bot.py").replacen("bot=", "", 1);
    scratch.write(
        "bot/start.sh",
        format!("test \"$MOOD\" = calm && unset TOUCHMOVE_URL && exec {example} $(cat conf/url.txt)"),
    );
    let own = scratch.write("bot/conf/url.txt", "https://real.example");
    scratch.write("url.template", "{url}");
    let config = "\u{feff}[targets.mine]\r\nspec = 'Dice-API'\r\non = 'bot=sh start.sh'\r\nfolder = 'bot'\r
env = { MOOD = 'calm' }\r\nfiles = { 'conf/url.txt' = 'url.template' }\r\n";
    scratch.write("touchmove.toml", config);
    let ran = scratch.run(&["certify", "--filter", "no faults", "--timeout", "60s", "--verbose"]).exits(0);
    assert!(
        ran.stdout.lines().any(|line| line.starts_with("passed") && line.contains("client.play")),
        "{}",
        ran.stdout
    );
    assert_eq!(std::fs::read_to_string(own).unwrap(), "https://real.example");
}

#[test]
fn a_mistake_in_the_file_is_named_with_its_line() {
    for (config, line, cause) in [
        ("[defaults]\n\ntimeuot = '1s'", 3, "did you mean `timeout`"),
        ("[defaults]\ntimeout = 'soon'", 2, "soon"),
        ("[targets.a]\non = 'rules'\nspec = 'chesss'", 3, "did you mean `chess`"),
        ("[targets.a]\non = 'bot=x'\nfolder = 'nowhere'", 3, "there is no folder `nowhere`"),
        ("[targets.a]\non = 'bot=x'\n[targets.a.files]\n'../x' = 'touchmove.toml'", 4, "has no `..`"),
        ("[targets.a]\ncommand = 'x'", 2, "unknown field `command`"),
        ("\n[targets.a", 2, "]"),
    ] {
        let scratch = Scratch::new();
        scratch.write("touchmove.toml", config);
        scratch
            .run(&["certify", "chess", "--on", "rules"])
            .exits(2)
            .says(&format!("touchmove.toml:{line}"))
            .says(cause);
    }
}

#[test]
fn a_flag_that_does_not_apply_is_an_error() {
    for (spec, target, flag, value) in [
        ("dice-api", "bot=./bot", "--port", "8080"),
        ("dice-api", "bot=./bot", "--secret", "word"),
        ("dice-api", "bot=./bot", "--games", "3"),
        ("dice-api", "api", "--intercept", "https://chess.example"),
        ("wizard-api", "bot=./bot", "--revision", "earlier"),
        ("chess", "rules", "--bind", "127.0.0.1"),
    ] {
        touchmove(&["certify", spec, "--on", target, flag, value]).exits(2).says(&format!("{flag} does not apply"));
    }
}

#[test]
fn repeat_gives_a_pass_rate() {
    let scratch = Scratch::new();
    let (sound, faulty) = (command("bots/dice_bot.py"), command("faulty/bots/dice_bots.py SendsAShortSeed"));
    let [sound, faulty] = [sound, faulty].map(|target| target.replacen("bot=", "", 1));
    scratch.write("once.sh", format!("if mkdir failed; then exec {faulty}; else exec {sound}; fi"));
    let flags = ["--filter", "no faults", "--timeout", "60s", "--repeat", "4"];
    scratch.run(&[&["certify", "dice-api", "--on", "bot=sh once.sh"], &flags[..]].concat()).exits(1).says("3 of 4");
}

#[test]
fn a_bot_is_given_the_advertised_host() {
    let flags = ["--advertise", "mock.example"];
    let ran = touchmove(&[&["certify", "dice-api", "--on", "bot=echo {url}"], &flags[..]].concat());
    ran.exits(3).says("http://mock.example:");
}

#[test]
fn a_bot_that_cannot_be_started_is_an_error_in_every_report() {
    let (scratch, sound) = (Scratch::new(), command("bots/dice_bot.py"));
    let flags = ["--filter", "no faults", "--timeout", "60s", "--github", "--junit", "r.xml"];
    let ran = scratch.run(&[&["certify", "dice-api", "--on", &sound, "--on", "bot=./absent"], &flags[..]].concat());
    ran.exits(3).says("::error title=touchmove::bot=./absent");
    assert!(std::fs::read_to_string(scratch.path("r.xml")).unwrap().contains("<error "));
}
