//! Names as mappers type them: matched by whole word, in any letter case, with any separator.

/// A name's words, in lower case. Numbers are left out, and so Blender's `.001` endings are too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Words(Vec<String>);

impl Words {
    pub fn of(name: &str) -> Self {
        let words = name
            .split(|c: char| !c.is_alphabetic())
            .filter(|word| !word.is_empty());
        Self(words.map(str::to_lowercase).collect())
    }

    /// Whether the words of `phrase` are among these, side by side or run together.
    pub fn contains(&self, phrase: &str) -> bool {
        let wanted = Self::of(phrase).0;
        !wanted.is_empty()
            && (self.0.windows(wanted.len()).any(|run| run == wanted)
                || self.0.contains(&wanted.concat()))
    }

    pub fn starts_with(&self, word: &str) -> bool {
        self.0.first().is_some_and(|first| first == word)
    }

    pub fn ends_with(&self, word: &str) -> bool {
        self.0.last().is_some_and(|last| last == word)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_words_match() {
        let matches = |name, phrase| Words::of(name).contains(phrase);
        assert!(
            ["GUTTER_wet", "gutter.001", "left gutter2"]
                .iter()
                .all(|name| matches(name, "gutter"))
        );
        assert!(
            ["OutOfBounds", "Out-of-bounds.003"]
                .iter()
                .all(|name| matches(name, "out_of_bounds"))
        );
        assert!(!matches("Guttering", "gutter") && !matches("bounds of out", "out_of_bounds"));
        assert!(
            Words::of("Wall-ColOnly.001").ends_with("colonly")
                && Words::of("UCX_Wall_01").starts_with("ucx")
        );
    }
}
