//! Checks that every manifest makes: of its format, and of the ranges of its values.

use std::fmt::Display;
use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

/// The version of `map.toml`, `mod.toml` and the files beside them.
const FORMAT: u32 = 1;

/// The format that a manifest has when it names none.
pub(super) fn first_format() -> u32 {
    1
}

pub(super) fn check_format(format: u32) -> Result<()> {
    ensure!(
        format == FORMAT,
        "`format` is {format}, and this Treadfall reads format {FORMAT}"
    );
    Ok(())
}

/// Refuses a value outside `range`, NaN included.
pub fn within<T: PartialOrd + Display>(
    key: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<()> {
    let (low, high) = (range.start(), range.end());
    ensure!(
        range.contains(&value),
        "`{key}` is {value}; it must be from {low} to {high}"
    );
    Ok(())
}

pub(super) fn all_within(key: &str, values: &[f32], range: RangeInclusive<f32>) -> Result<()> {
    values
        .iter()
        .try_for_each(|&value| within(key, value, range.clone()))
}
