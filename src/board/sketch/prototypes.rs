//! Declares the functions of `.ino` files ahead of their use, as the Arduino tools do. It works on
//! the preprocessor's output, where comments, macros and dead branches are gone.

/// Something at the top level of a sketch: a declaration, a type or a function.
struct Item<'a> {
    start: usize,
    text: &'a str,
    /// The text up to its first brace or its semicolon.
    head: &'a str,
}

pub fn declare(expanded: &[u8]) -> Vec<u8> {
    let code = sketch_code(expanded);
    let items = items(&code);
    let first_function = items.iter().position(|item| item.defines().is_some()).unwrap_or(0);
    let mut prototypes = vec![String::new(); items.len()];
    for (index, function) in items.iter().enumerate() {
        let Some(name) = function.defines() else { continue };
        // Before the first function, a name can only be used in an initial value, such as a table of handlers.
        let uses = |at: &usize| (*at >= first_function || items[*at].head.contains('=')) && items[*at].mentions(name);
        let Some(first_use) = (0..index).find(uses) else { continue };
        let is_declared = items[..=first_use].iter().any(|item| item.declares() == Some(name));
        if !is_declared {
            prototypes[first_use] += &format!("{}; ", function.head.split_whitespace().collect::<Vec<_>>().join(" "));
        }
    }
    // They share a line with what follows, so that the compiler's line numbers stay right.
    let (mut declared, mut copied) = (Vec::new(), 0);
    for (item, prototypes) in items.iter().zip(prototypes) {
        declared.extend([&expanded[copied..item.start], prototypes.as_bytes()].concat());
        copied = item.start;
    }
    declared.extend(&expanded[copied..]);
    declared
}

impl Item<'_> {
    /// The name of the free function whose head this is.
    fn function(&self) -> Option<&str> {
        let before = self.head.split_once('(')?.0.trim_end();
        let result = before.trim_end_matches(is_word);
        let is_function = !result.trim().is_empty() && !result.ends_with([':', '~']) && !result.contains('=');
        Some(&before[result.len()..]).filter(|name| is_function && !name.is_empty())
    }

    fn declares(&self) -> Option<&str> {
        self.function().filter(|_| self.text.ends_with(';'))
    }

    /// Default arguments cannot be repeated, so the Arduino tools declare no function that has them.
    fn defines(&self) -> Option<&str> {
        self.function().filter(|_| self.text.ends_with('}') && !self.head.contains(['=', '"']))
    }

    fn mentions(&self, name: &str) -> bool {
        self.text.match_indices(name).any(|(at, _)| {
            let (before, after) = (&self.text[..at], &self.text[at + name.len()..]);
            !(before.ends_with(is_word)
                || before.ends_with('.')
                || before.ends_with("->")
                || after.starts_with(is_word))
        })
    }
}

fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

fn items(code: &str) -> Vec<Item<'_>> {
    let (mut items, mut start, mut depth) = (Vec::new(), 0, 0usize);
    for (at, c) in code.char_indices() {
        match c {
            '{' | '(' => depth += 1,
            '}' | ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        let text = &code[start..=at];
        // A closing brace ends a function or a namespace, but a type or a value runs on to its semicolon.
        let ends = depth == 0 && (c == ';' || (c == '}' && has_no_semicolon(head(text))));
        if ends {
            let text = text.trim_start();
            items.push(Item { start: at + 1 - text.len(), text, head: head(text) });
            start = at + 1;
        }
    }
    items
}

fn head(text: &str) -> &str {
    text.split(['{', ';']).next().unwrap_or(text)
}

fn has_no_semicolon(head: &str) -> bool {
    match head.split_once('(') {
        Some((before, _)) => before.contains("operator") || !(before.contains('=') || before.contains("__attribute__")),
        None => head.split_whitespace().any(|word| word == "namespace") || head.trim_end().ends_with('"'),
    }
}

/// Whether this is a line such as `# 12 "Chess.ino" 2`, which says where the next one came from.
pub fn is_line_marker(line: &[u8]) -> bool {
    matches!(line, [b'#', b' ', b'0'..=b'9', ..])
}

/// The text with all blanked but the code of the `.ino` files, so that offsets stay the same. Of a
/// literal only an opening quote is left.
fn sketch_code(expanded: &[u8]) -> String {
    let mut code = String::with_capacity(expanded.len());
    let mut in_sketch = false;
    while let Some(rest @ [first, ..]) = expanded.get(code.len()..) {
        let previous = code.len().checked_sub(1).map_or(b'\n', |at| expanded[at]);
        let (shown, length) = match (*first, previous) {
            (b'#', b'\n') => {
                let line = &rest[..length_through(rest, b"\n")];
                if is_line_marker(line) {
                    in_sketch = line.windows(5).any(|window| window == b".ino\"" || window == b".pde\"");
                }
                (' ', line.len())
            }
            _ if !in_sketch => (' ', length_through(rest, b"\n")),
            (b'"', b'R') => {
                let delimiter = rest[1..].split(|&byte| byte == b'(').next().unwrap_or_default();
                ('"', length_through(rest, &[b")", delimiter, b"\""].concat()))
            }
            // The quotes in 1'000 and 0xff'ff separate digits.
            (b'\'', _) if previous.is_ascii_hexdigit() => (' ', 1),
            (b'"' | b'\'', _) => ('"', quoted_length(rest)),
            (byte, _) => (if byte.is_ascii() { byte.into() } else { '_' }, 1),
        };
        code.push(shown);
        code.extend(std::iter::repeat_n(' ', length - 1));
    }
    code
}

fn length_through(text: &[u8], end: &[u8]) -> usize {
    text.windows(end.len()).position(|window| window == end).map_or(text.len(), |at| at + end.len())
}

fn quoted_length(text: &[u8]) -> usize {
    let mut at = 1;
    while text.get(at).is_some_and(|&byte| byte != text[0] && byte != b'\n') {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    text.len().min(at + 1)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn functions_are_declared_just_before_their_first_use() {
        let sketch = r#"# 1 "lib.h"
inline void library() { blink(1); }
# 1 "Demo.ino"
struct Led { void blink(); int pins[2] = {1, 2}; } led;
void (*handlers[])() = {reset};
static int own(int);
void setup() { led.blink(); own('}'); puts("lit() {"); puts(R"x(" } lit()x"); }
struct Late {};
void loop() { blink(1'000); lit(Late{}); optional(); }
void Led::blink() {}
void blink(int times,
           int) {}
template <class T> const T *lit(T) { return nullptr; }
void optional(int = 1) {}
int own(int) { return 0; }
void reset() {}
"#;
        let expected = sketch
            .replace("void (*handlers", "void reset(); void (*handlers")
            .replace("void loop", "void blink(int times, int); template <class T> const T *lit(T); void loop");
        assert_eq!(String::from_utf8(declare(sketch.as_bytes())).unwrap(), expected);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn broken_code_is_left_to_the_compiler(code in r#"[a-cR é(){};='"\\\n#1]{0,60}"#) {
            let sketch = format!("# 1 \"Demo.ino\"\n{code}");
            assert!(declare(sketch.as_bytes()).len() >= sketch.len());
        }
    }
}
