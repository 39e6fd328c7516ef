//! Makes text from other people safe to show in a terminal, a log or the HUD.

/// `text` on one line, without control or direction marks, and cut to `limit` characters.
pub fn plain(text: &str, limit: usize) -> String {
    let visible = text.trim().chars().filter(|&c| !is_invisible(c));
    visible.take(limit).collect::<String>().trim().to_owned()
}

fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// What to try in place of the unknown name `given`: the nearest choice, or else all of them.
pub fn suggest<'a>(given: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    let given = given.to_lowercase();
    let choices: Vec<_> = choices.into_iter().collect();
    let distance = |choice: &&&str| strsim::damerau_levenshtein(&given, choice);
    match choices.iter().min_by_key(distance) {
        Some(nearest) if distance(&nearest) <= 2 => format!("did you mean `{nearest}`?"),
        Some(_) => format!("choose from: {}", choices.join(", ")),
        None => "there are none".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_move_the_cursor_or_forge_a_line() {
        assert_eq!(plain(" Zoë\x1b[2J\r\n\u{202e}x ", 20), "Zoë[2Jx");
        assert_eq!(plain("ééééé", 3), "ééé");
    }

    #[test]
    fn a_typo_gets_the_nearest_name_and_a_stranger_gets_the_list() {
        assert_eq!(suggest("Dule", ["duel", "race"]), "did you mean `duel`?");
        assert_eq!(
            suggest("bowling", ["duel", "race"]),
            "choose from: duel, race"
        );
    }
}
