//! Dice Chess's legal turns as the wire carries them: a prefix tree of micro-moves.

use serde_json::{Map, Value};

use super::Move;

/// The tree of `turns`, with sorted keys. A forced pass is `{}`.
pub fn build(turns: &[Move]) -> Value {
    let mut turns = turns.to_vec();
    turns.sort_unstable();
    let mut root = Value::Object(Map::new());
    for turn in &turns {
        let mut node = &mut root;
        for micro_move in turn.as_str().split_whitespace() {
            node = &mut node[micro_move];
            if node.is_null() {
                *node = Value::Object(Map::new());
            }
        }
    }
    root
}

/// Every root-to-leaf path, its micro-moves joined by a space. `None` unless it is objects throughout.
pub fn turns(tree: &Value) -> Option<Vec<String>> {
    let mut paths = Vec::new();
    for (micro_move, rest) in tree.as_object()? {
        let tails = turns(rest)?;
        if tails.is_empty() {
            paths.push(micro_move.clone());
        }
        paths.extend(tails.iter().map(|tail| format!("{micro_move} {tail}")));
    }
    Some(paths)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_example_of_the_spec_goes_both_ways() {
        let paths = ["d2d4 d4d5", "e2e4 b1c3", "e2e4 g1f3"];
        let tree = build(&paths.map(|path| Move::new(path).unwrap()));
        assert_eq!(tree.to_string(), r#"{"d2d4":{"d4d5":{}},"e2e4":{"b1c3":{},"g1f3":{}}}"#);
        assert_eq!(turns(&tree).unwrap(), paths);
        assert_eq!(turns(&serde_json::json!({"e2e4": 1})), None);
    }
}
