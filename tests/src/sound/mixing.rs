//! Panning, distance, Doppler, the limiter and the voice budget.

use glam::Vec3;
use treadfall::audio::{Listener, Mixer, VOICES};
use treadfall::scene::{Noise, Sound, Source};

use super::{assert_within, listener};
use crate::harness::{Ears, Recording, Scenario, wav};

const TONE: f32 = 500.0;

fn ears() -> Ears {
    let scenario = Scenario::new("duel")
        .try_with_mod([("sounds/tone.wav", wav(44_100, &[TONE]))])
        .unwrap();
    Ears::new(&scenario.setup.content.map)
}

fn tone(number: usize, position: Vec3, velocity: Vec3) -> Sound {
    (
        "tone".into(),
        Noise::of(Source::Site(number), position, velocity),
    )
}

fn steady(ears: &mut Ears, listeners: &[Listener], position: Vec3) -> Recording {
    ears.record(0.7, listeners, |_| vec![tone(0, position, Vec3::ZERO)])
        .after(0.3)
}

#[test]
fn alone_a_sound_is_panned_by_its_direction_and_fades_with_distance() {
    let (mut ears, alone) = (ears(), [listener(0.0, 0.0)]);
    let heard = [Vec3::NEG_X, Vec3::Z, Vec3::X].map(|way| steady(&mut ears, &alone, way * 20.0));
    let [left, ahead, right] = heard
        .each_ref()
        .map(|heard| heard.levels()[1] / heard.levels()[0]);
    assert!(left < 0.2 && right > 5.0, "{left}, {right}");
    assert_within(ahead, 1.0, 0.01);
    assert_within(heard[0].loudness(), heard[1].loudness(), 0.01);

    let levels = [5.0, 20.0, 60.0, 150.0, 400.0]
        .map(|range| steady(&mut ears, &alone, Vec3::Z * range).loudness());
    assert!(
        levels.windows(2).all(|pair| pair[1] < pair[0] / 2.0) && levels[4] == 0.0,
        "{levels:?}"
    );
}

#[test]
fn a_sound_is_heard_once_as_loud_as_the_nearest_player_hears_it() {
    let mut ears = ears();
    let place = Vec3::new(100.0, 0.0, 15.0);
    let nearest = steady(&mut ears, &[listener(100.0, 0.0)], place).loudness();
    for others in [[0.0, 30.0, 250.0], [100.0; 3]] {
        let four = [
            listener(others[0], -1.0),
            listener(100.0, 1.0),
            listener(others[1], -1.0),
            listener(others[2], 1.0),
        ];
        assert_within(steady(&mut ears, &four, place).loudness(), nearest, 0.01);
    }
}

#[test]
fn in_split_screen_a_sound_leans_to_its_players_side_whatever_its_direction() {
    let mut ears = ears();
    let two = [listener(0.0, -1.0), listener(200.0, 1.0)];
    for aside in [-15.0, 0.0, 15.0] {
        let [first, second] =
            [0.0, 200.0].map(|x| steady(&mut ears, &two, Vec3::new(x + aside, 0.0, 5.0)).levels());
        assert!(
            first[0] > 1.6 * first[1] && second[1] > 1.6 * second[0],
            "{first:?}, {second:?}"
        );
    }
}

#[test]
fn a_missile_passes_from_one_player_to_the_other_without_a_jump() {
    let mut ears = ears();
    let two = [listener(0.0, -1.0), listener(60.0, 1.0)];
    let velocity = Vec3::X * 30.0;
    let flight = ears
        .record(2.0, &two, |time| {
            vec![tone(0, Vec3::Z * 8.0 + velocity * time, velocity)]
        })
        .after(0.1);
    let slices: Vec<_> = flight
        .0
        .chunks_exact(1920)
        .map(|slice| Recording(slice.to_vec()))
        .collect();
    let share = |slice: &Recording| slice.levels()[1] / slice.loudness();
    assert!(share(&slices[0]) < 0.45 && share(&slices[slices.len() - 1]) > 0.85);
    for pair in slices.windows(2) {
        assert!((share(&pair[0]) - share(&pair[1])).abs() < 0.08);
        assert_within(pair[0].loudness(), pair[1].loudness(), 0.1);
        assert_within(pair[0].pitch(), pair[1].pitch(), 0.02);
    }
}

#[test]
fn the_doppler_ratio_is_right_alone_and_in_split_screen() {
    let mut ears = ears();
    for (source, driver) in [
        (-55.0, 0.0),
        (55.0, 0.0),
        (0.0, 20.0),
        (-75.0, 15.0),
        (20.0, 20.0),
    ] {
        let near = Listener {
            velocity: Vec3::X * driver,
            ..listener(0.0, -1.0)
        };
        for listeners in [
            &[near][..],
            &[
                listener(130.0, 1.0),
                near,
                listener(-150.0, 1.0),
                listener(220.0, -1.0),
            ],
        ] {
            let heard = ears.record(0.8, listeners, |_| {
                vec![tone(0, Vec3::X * 40.0, Vec3::X * source)]
            });
            assert_within(
                heard.after(0.3).pitch() / TONE,
                (343.0 + driver) / (343.0 + source),
                0.005,
            );
        }
    }
}

#[test]
fn sixty_four_blasts_at_once_are_louder_than_one_and_never_clip() {
    let four = [0.0, 2.0, 4.0, 6.0].map(|x| listener(x, -1.0));
    let [one, many] = [1, 64].map(|count| {
        let blasts = (0..count).map(|index| {
            (
                "explosion".into(),
                Noise::at(Vec3::ZERO).pitched(1.0 + 0.002 * index as f32),
            )
        });
        ears().record(1.5, &four, |time| {
            blasts.clone().filter(|_| time == 0.0).collect()
        })
    });
    assert!(
        many.peak() < 0.96 && many.loudness() > 1.3 * one.loudness(),
        "{} and {}",
        one.loudness(),
        many.loudness()
    );
    // A clipped wave has flat tops.
    let left: Vec<_> = many.0.iter().step_by(2).collect();
    assert!(left.iter().filter(|sample| sample.abs() > 0.94).count() < left.len() / 100);
}

#[test]
fn past_the_budget_the_faintest_are_left_out_and_what_stops_falls_silent() {
    let (mut ears, alone) = (ears(), [listener(0.0, 0.0)]);
    let crowd = |count| {
        move |_| {
            (0..count)
                .map(|index| {
                    tone(
                        index,
                        Vec3::X * if index < VOICES { -50.0 } else { 60.0 },
                        Vec3::ZERO,
                    )
                })
                .collect()
        }
    };
    let [full, over] =
        [VOICES, 500].map(|count| ears.record(0.6, &alone, crowd(count)).after(0.3).levels());
    assert_within(over[1], full[1], 0.01);
    assert_eq!(ears.record(0.6, &alone, crowd(0)).after(0.3).peak(), 0.0);
}

#[test]
fn the_callback_neither_allocates_nor_frees() {
    let (mut ears, mut output) = (ears(), [0_i16; 1000]);
    let other = Scenario::new("duel").setup.content.map;
    for frame in 0..200 {
        let sounds: Vec<_> = (0..frame % 90)
            .map(|index| tone(index + frame, Vec3::X * 20.0, Vec3::ZERO))
            .collect();
        ears.conductor
            .play(&sounds, &[listener(0.0, 0.0)], &ears.volumes, 0.01);
        // The tone's clip is taken away while voices still have it.
        while frame >= 150 && !ears.conductor.stock(&other) {}
        let used = allocation_counter::measure(|| ears.mixer.fill(&mut output, 2));
        assert_eq!((used.count_total, used.count_current), (0, 0));
        assert!(!(10..80).contains(&frame) || output.iter().any(|&sample| sample != 0));
    }
}

#[test]
fn any_format_rate_and_number_of_channels_gets_the_same_tone() {
    let mut ears = ears();
    for (rate, channels) in [(8000, 1), (44_100, 2), (96_000, 6), (192_000, 8)] {
        let (line, mut mixer) = Mixer::new(rate);
        ears.conductor.connect(line);
        ears.conductor.play(
            &[("tone".into(), Noise::EVERYWHERE)],
            &[],
            &ears.volumes,
            0.0,
        );
        let mut output = vec![0_u16; rate as usize / 2 * channels];
        for part in output.chunks_mut(333 * channels) {
            mixer.fill(part, channels);
        }
        let first: Vec<_> = output
            .iter()
            .step_by(channels)
            .map(|&sample| i32::from(sample) - 32_768)
            .collect();
        let rises = first
            .windows(2)
            .filter(|pair| pair[0] < 0 && pair[1] >= 0)
            .count();
        assert_within(rises as f32, TONE / 2.0, 0.01);
        assert_within(*first.iter().max().unwrap() as f32, 11_585.0, 0.02);
        assert!(
            output
                .chunks(channels)
                .all(|frame| frame.iter().skip(2).all(|&sample| sample == 32_768))
        );
    }
}
