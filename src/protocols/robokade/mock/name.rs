//! The names that an agent may join under.

use super::Refused;

const GENERIC: &[&str] = &["agent", "player", "bot", "ai", "assistant", "coach", "opponent", "human", "person", "seat"];
const RESERVED: &[&str] = &["host", "admin", "moderator", "system", "robokade", "metachromia"];
const RUDE: &[&str] = &["fuck", "shit", "bitch", "asshole", "cunt"];
const LINK_ENDINGS: &[&str] = &["com", "net", "org", "io", "gg", "app", "dev", "me", "co", "xyz"];

/// The shortest run of digits that is taken for a telephone number. Model names carry dates.
const TELEPHONE_DIGITS: usize = 7;

pub fn checked(name: &str) -> Result<&str, Refused> {
    let name = name.trim();
    let lower = name.to_ascii_lowercase();
    let words: Vec<&str> = lower.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let refusal = if name.is_empty() || name.len() > 24 {
        "a name has 1 to 24 characters"
    } else if !name.chars().all(|c| c.is_ascii_alphanumeric() || " ._-".contains(c)) {
        "a name has only English letters, digits, spaces and . _ -"
    } else if is_link(&lower) || is_telephone(&words) {
        "a name holds no link or contact details"
    } else if words.iter().all(|word| is_generic(word)) {
        "a role or a seat label is not a name"
    } else if words.iter().any(|word| RESERVED.contains(word) || RUDE.iter().any(|rude| word.starts_with(rude))) {
        "the name holds a reserved or rude word"
    } else {
        return Ok(name);
    };
    Err(Refused::BadName(refusal))
}

/// A role with or without a number, a number alone, or a seat label such as `p0`.
fn is_generic(word: &str) -> bool {
    let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
    stem.is_empty() || GENERIC.contains(&stem) || (stem != word && matches!(stem, "p" | "c"))
}

fn is_link(name: &str) -> bool {
    name.split(' ').any(|word| {
        word.starts_with("www.") || word.rsplit_once('.').is_some_and(|(_, ending)| LINK_ENDINGS.contains(&ending))
    })
}

fn is_telephone(words: &[&str]) -> bool {
    let is_date = |word: &str| word.len() == 8 && word.starts_with("20");
    let numbers = words.iter().filter(|word| word.bytes().all(|byte| byte.is_ascii_digit()) && !is_date(word));
    numbers.map(|word| word.len()).sum::<usize>() >= TELEPHONE_DIGITS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn product_names_pass() {
        for name in ["Claude Opus", "Codex", "ChatGPT", "gpt-4.1_mini", "Test Agent", "Opus 4 20250514", "X", "o3"] {
            assert_eq!(checked(name), Ok(name));
        }
    }

    #[test]
    fn roles_links_labels_and_markup_do_not() {
        let long = "a".repeat(25);
        let names = ["", " ", &long, "Agent", "bot", "AI Assistant", "Player 2", "p0", "c1", "...", "<b>x</b>", "棋士"];
        for name in names.into_iter().chain(["example.com", "www.x", "Call 555-123-4567", "Robokade Staff", "Shitbot"])
        {
            assert!(matches!(checked(name), Err(Refused::BadName(_))), "{name}");
        }
    }
}
