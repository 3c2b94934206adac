//! The security scan of a game's scripts. It reads text and parses nothing.

/// A longer line is taken for minified or encoded code.
const LINE_LIMIT: usize = 1000;
const THREE_JS: &str = "../../vendor/three/0.186.1/";
/// A name, which is never fetched.
const SVG_NAMESPACE: &str = "http://www.w3.org/2000/svg";

/// What is forbidden, and the names that give it away. A name ending in `(` must be called.
const FORBIDDEN: [(&str, &[&str]); 7] = [
    ("code made at run time", &["eval(", "Function(", "import("]),
    ("the network", &["fetch(", "XMLHttpRequest", "WebSocket", "EventSource", "sendBeacon", "RTCPeerConnection"]),
    ("storage", &["localStorage", "sessionStorage", "indexedDB", "document.cookie"]),
    ("workers", &["Worker(", "SharedWorker", "serviceWorker", "importScripts"]),
    ("HTML writing", &["innerHTML", "outerHTML", "insertAdjacentHTML", "document.write", "document.writeln"]),
    ("encoded code", &["atob("]),
    ("outside URLs", &["http://", "https://", "ws://", "wss://"]),
];

/// The first fault of each kind, with its line.
pub fn faults(path: &str, code: &str) -> Vec<String> {
    let lines = || (1..).zip(code.lines());
    let code_lines = || lines().filter(|(_, line)| !is_comment(line));
    let named = FORBIDDEN.iter().filter_map(|(what, names)| {
        code_lines().find_map(|(number, line)| {
            let name = names.iter().find(|name| uses(line, name))?;
            Some((number, format!("{} is not allowed ({what})", name.trim_end_matches('('))))
        })
    });
    let minified = lines().find(|(_, line)| line.len() > LINE_LIMIT);
    let outside = code_lines().find(|(_, line)| imported(line).is_some_and(|target| !is_inside(path, target)));
    named
        .chain(minified.map(|(number, _)| (number, "minified or encoded code is not allowed".into())))
        .chain(outside.map(|(number, _)| (number, "nothing may be imported from outside the game's folder".into())))
        .map(|(number, fault)| format!("{path}:{number}: {fault}"))
        .collect()
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with("//")
}

fn uses(line: &str, name: &str) -> bool {
    let in_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let word = name.trim_end_matches('(');
    line.match_indices(word).any(|(at, _)| {
        let after = &line[at + word.len()..];
        let ends = if name.ends_with('(') { after.trim_start().starts_with('(') } else { !after.starts_with(in_word) };
        !line[..at].ends_with(in_word) && (ends || name.ends_with('/')) && !line[at..].starts_with(SVG_NAMESPACE)
    })
}

/// The module that a static `import` or `export … from` names.
fn imported(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let rest = match line.split_once(" from ") {
        Some((start, rest)) if ["import", "export", "}"].iter().any(|word| start.starts_with(word)) => rest,
        _ => line.strip_prefix("import ")?,
    };
    rest.trim_start().strip_prefix(['"', '\''])?.split(['"', '\'']).next()
}

fn is_inside(importer: &str, target: &str) -> bool {
    let step = |depth: usize, part| match part {
        ".." => depth.checked_sub(1),
        "." => Some(depth),
        _ => Some(depth + 1),
    };
    match target.strip_prefix(THREE_JS) {
        Some(module) => !module.contains(".."),
        None => target.starts_with('.') && target.split('/').try_fold(importer.matches('/').count(), step).is_some(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_forbidden_thing_is_found() {
        let minified = "a=1;".repeat(300);
        let lines = [
            "eval ('1')",
            "const f = new Function('a')",
            "await import('./x.js')",
            "window.fetch('/x')",
            "localStorage.x = 1",
            "new Worker('w.js')",
            "node.innerHTML = x",
            "document.createElementNS(SVG, 'g').innerHTML = x",
            "const u = 'https://example.com'",
            "import x from '../other/core.js'",
            "import 'lodash'",
            &minified,
        ];
        for line in lines {
            let found = faults("core.js", &format!("let a;\n{line}"));
            assert!(matches!(&found[..], [only] if only.starts_with("core.js:2: ")), "{line}: {found:?}");
        }
    }

    #[test]
    fn look_alikes_pass() {
        let code = "import { a } from './a.js'\nimport * as T from '../../vendor/three/0.186.1/three.module.js'\n\
                    const SVG = 'http://www.w3.org/2000/svg'\n\
                    // no eval() here\nfunction evaluate(x) { return prefetch(x) + isFunction(x) + retrieval(x) }";
        assert_eq!(faults("view.js", code), [""; 0]);
    }
}
