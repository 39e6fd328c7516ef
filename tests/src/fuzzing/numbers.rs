//! Changing single bytes seldom makes text that still parses. Changing whole numbers in it does.

use fastrand::Rng;

const EXTREMES: [&str; 12] = [
    "0",
    "-1",
    "1",
    "1e-30",
    "1e38",
    "-1e38",
    "nan",
    "inf",
    "255",
    "65536",
    "4294967295",
    "0.5",
];

/// `input` with a few of its numbers made much larger, much smaller or absurd.
pub fn distort_numbers(input: &[u8], rng: &mut Rng) -> Vec<u8> {
    let is_numeric = |byte: &u8| byte.is_ascii_digit() || *byte == b'.';
    let runs = input.chunk_by(|a, b| is_numeric(a) == is_numeric(b));
    let number = |run: &[u8]| {
        str::from_utf8(run)
            .ok()
            .filter(|_| is_numeric(&run[0]))?
            .parse::<f64>()
            .ok()
    };
    let count = runs.clone().filter_map(number).count();
    let distort = |run: &[u8]| match number(run).filter(|_| rng.usize(..count) < 2) {
        None => run.to_vec(),
        Some(_) if rng.u8(..3) == 0 => EXTREMES[rng.usize(..EXTREMES.len())].into(),
        Some(number) => (number * [0.01, 0.1, 0.5, 2.0, 10.0, 100.0][rng.usize(..6)])
            .to_string()
            .into(),
    };
    runs.flat_map(distort).collect()
}
