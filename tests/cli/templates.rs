//! The pipeline templates: their own commands, run as their CI systems would run them.

use crate::support::{Ran, Scratch, root};

/// The lines of a template that run touchmove.
fn commands(template: &str) -> Vec<String> {
    let text = std::fs::read_to_string(root().join("ci/templates").join(template)).unwrap();
    let lines = text.lines().map(|line| line.trim_start().trim_start_matches("- ").trim_start_matches("run: "));
    lines.filter(|line| line.starts_with("touchmove ")).map(str::to_owned).collect()
}

fn shell(scratch: &Scratch, line: &str, env: &[(&str, &str)]) -> Ran {
    Ran::of(scratch.shell(line).envs(env.iter().copied()).env("GITHUB_STEP_SUMMARY", scratch.path("summary.md")))
}

#[test]
fn each_sharded_template_gives_a_whole_certificate() {
    for (template, index, first) in [
        ("github-actions.yml", "SHARD", 1),
        ("gitlab-ci.yml", "CI_NODE_INDEX", 1),
        ("kubernetes-job.yml", "JOB_COMPLETION_INDEX", 0),
    ] {
        let scratch = Scratch::new();
        let [shard, merge] = &commands(template)[..] else { panic!("{template} should have two commands") };
        for number in first..first + 4 {
            let env =
                [("SPEC", "shogi-practice"), ("TARGET", "rules"), ("CI_NODE_TOTAL", "4"), (index, &number.to_string())];
            shell(&scratch, shard, &env).exits(0);
        }
        shell(&scratch, merge, &[]).exits(0);
        assert!(scratch.json("report.json")["summary"]["passed"].as_u64() > Some(4), "{template}");
    }
}

#[test]
fn the_rig_template_writes_a_job_summary() {
    let scratch = Scratch::new();
    shell(&scratch, &format!("{} --filter castl", commands("github-rig.yml")[0]), &[("TARGET", "board")]).exits(0);
    assert!(std::fs::read_to_string(scratch.path("summary.md")).unwrap().contains("certify openchess on board"));
}
