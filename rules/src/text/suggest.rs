/// The known name that `word` is most likely a slip for, if any is close.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.chars().take(80).flat_map(char::to_lowercase).collect();
    let allowed = word.chars().count().div_ceil(3).max(1);
    known
        .into_iter()
        .map(|name| {
            let lower = name.to_lowercase();
            let shares_stem =
                word.len().min(lower.len()) >= 3 && (lower.starts_with(&word) || word.starts_with(&lower));
            (strsim::damerau_levenshtein(&word, &lower), shares_stem, name)
        })
        .filter(|&(distance, shares_stem, _)| distance <= allowed || shares_stem)
        .min_by_key(|&(distance, ..)| distance)
        .map(|(.., name)| name)
}

/// What to tell someone who wrote `word` where one of `known` belongs.
pub fn unknown_name(word: &str, known: &[&str]) -> String {
    match nearest(word, known.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("use one of: {}", known.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_a_close_name_and_otherwise_lists_them() {
        let known = ["play", "wait", "expect"];
        assert_eq!(unknown_name("paly", &known), "did you mean `play`?");
        assert_eq!(unknown_name("expectation", &known), "did you mean `expect`?");
        assert_eq!(unknown_name("zzz", &known), "use one of: play, wait, expect");
    }
}
