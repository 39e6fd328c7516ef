//! Seeded property tests of every codec.

use fastrand::Rng;
use glam::{Quat, Vec3};

use super::bits::{Coder, Reader, Writer};
use super::*;
use crate::content::{Definitions, Map, Mods};
use crate::sim::*;

fn vector(rng: &mut Rng, size: f32) -> Vec3 {
    (Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0) * size
}

fn input(rng: &mut Rng) -> Input {
    let levers = vector(rng, 1.5);
    let aim = Some(vector(rng, 1.0));
    let controls = Controls {
        throttle: levers.x,
        steer: levers.y,
        aim,
        fire: false,
    };
    (0..rng.u8(..20)).fold(Input::default().steered(controls), |input, _| {
        input.pulled()
    })
}

fn tank(rng: &mut Rng) -> Tank {
    let motion = Motion {
        position: vector(rng, 900.0),
        attitude: Quat::from_scaled_axis(vector(rng, 3.0)),
        velocity: vector(rng, 40.0),
        spin: vector(rng, 8.0),
    };
    let angles = vector(rng, 1.0);
    let reload = rng.u16(..);
    let pulls = rng.u8(..16);
    let fired = rng.u8(..);
    let turret = Turret {
        yaw: angles.x * 3.1,
        pitch: angles.y,
        reload,
        pulls,
        fired,
    };
    let status = Status {
        health: rng.u16(..),
        held_until: Tick(rng.u32(..)),
        ..Status::default()
    };
    Tank {
        id: TankId(rng.u16(..)),
        status,
        motion,
        turret,
        input: input(rng),
        upset: rng.u8(..),
    }
}

fn snapshot_bytes(header: Header, records: &[Record]) -> Vec<u8> {
    let mut bytes = Vec::new();
    header.encode(&mut bytes);
    for record in records.iter() {
        record.encode(&mut bytes);
    }
    bytes
}

fn snapshot(rng: &mut Rng) -> Snapshot {
    let mut tank = tank(rng);
    quantise(&mut tank);
    let origin = vector(rng, 500.0);
    let velocity = vector(rng, 60.0);
    let since = Tick(rng.u32(..));
    let mut missile = Missile {
        launched: since,
        origin,
        velocity,
        ..Missile::default()
    };
    quantise_missile(&mut missile);
    let mut supply = Crate {
        id: CrateId(rng.u16(..)),
        since,
        origin,
        velocity,
        ..Crate::default()
    };
    quantise_crate(&mut supply);
    let echo = rng.bool().then(|| Echo {
        stamp: rng.u16(..),
        held_ms: rng.u16(..),
    });
    let mut records = vec![
        Record::Update(Update::of(&tank, Detail::Exact)),
        Record::Status(tank.id, tank.status),
        Record::TankGone {
            id: tank.id,
            destroyed: rng.bool(),
        },
        Record::Launch(missile),
        Record::Ending(Ending {
            id: missile.id,
            position: origin.round(),
            struck_tank: rng.bool(),
            is_silent: rng.bool(),
        }),
        Record::Crate(supply),
        Record::Prop(Prop {
            motion: tank.motion,
            is_guttered: rng.bool(),
            ..Prop::default()
        }),
        Record::PropGone(PropId(rng.u16(..))),
        Record::CrateGone(supply.id),
    ];
    rng.shuffle(&mut records);
    Snapshot {
        header: Header {
            tick: since,
            echo,
            late_inputs: rng.u8(..),
        },
        records,
    }
}

fn input_packet(rng: &mut Rng) -> InputPacket {
    let seat = |rng: &mut Rng| {
        let choices = [input(rng), input(rng), input(rng)];
        (0..rng.usize(..=InputPacket::MAX_REPEATS))
            .map(|_| choices[rng.usize(..3)])
            .collect()
    };
    InputPacket {
        stamp: rng.u16(..),
        acks: Acks {
            newest: Tick(rng.u32(..)),
            mask: rng.u16(..),
        },
        newest: Tick(rng.u32(..)),
        seats: (0..rng.usize(..=MAX_SEATS)).map(|_| seat(rng)).collect(),
    }
}

fn plan() -> Notice {
    let definitions = Definitions::load(&Mods::base()).unwrap();
    let listing = Map::load("desert", &definitions).unwrap().listing;
    Notice::Arena(Box::new(ArenaPlan {
        definitions,
        listing,
        seed: 7,
        tanks: 2,
    }))
}

#[test]
fn every_whole_number_survives_every_order() {
    let mut rng = Rng::with_seed(1);
    let random = (0..2000).map(|_| rng.i32(..) >> rng.u32(..32));
    for (index, value) in random
        .chain([0, -1, i32::MIN, i32::MAX].repeat(20))
        .enumerate()
    {
        let order = index as u32 % 21;
        let mut bytes = Vec::new();
        let mut read = 0;
        Writer::append(&mut bytes, |writer| writer.signed(value, order).map(drop));
        Reader::take(&mut &bytes[..], |reader| {
            reader.signed(0, order).map(|n| read = n)
        })
        .unwrap();
        assert_eq!(read, value);
    }
}

#[test]
fn a_snapshot_of_rounded_state_arrives_bit_for_bit() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..1000 {
        let sent = snapshot(&mut rng);
        assert_eq!(
            Snapshot::decode(&snapshot_bytes(sent.header, &sent.records)),
            Ok(sent)
        );
    }
}

#[test]
fn coarse_updates_are_within_their_step() {
    let mut rng = Rng::with_seed(3);
    for (detail, step) in [(Detail::Near, 1.0 / 64.0), (Detail::Far, 1.0 / 8.0)].repeat(500) {
        let sent = tank(&mut rng);
        let bytes = snapshot_bytes(
            Header::default(),
            &[Record::Update(Update::of(&sent, detail))],
        );
        let Record::Update(update) = Snapshot::decode(&bytes).unwrap().records[0] else {
            panic!()
        };
        let seen = update.with(sent.status);
        assert!(
            seen.motion
                .position
                .abs_diff_eq(sent.motion.position, step / 2.0)
        );
        assert!(seen.barrel().angle_between(sent.barrel()) < 0.08);
    }
}

#[test]
fn rounding_makes_a_broken_state_finite() {
    let mut tank = tank(&mut Rng::with_seed(4));
    tank.motion.position = Vec3::new(f32::NAN, f32::INFINITY, -1e30);
    tank.motion.attitude = Quat::NAN;
    quantise(&mut tank);
    assert!(tank.motion.position.length() < 10_000.0 && tank.motion.rotation().is_normalized());
}

#[test]
fn inputs_arrive_unchanged() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..1000 {
        let sent = input_packet(&mut rng);
        assert_eq!(InputPacket::decode(&sent.clone().encode()), Ok(sent));
    }
}

#[test]
fn control_messages_arrive_unchanged() {
    let hello = Hello {
        secret: u128::MAX,
        entrants: [
            None,
            Some(Entrant::named("é")),
            None,
            Some(Entrant {
                colour: Some(3),
                tank: Some("heavy".into()),
                ..Entrant::named("a")
            }),
        ],
        ..Hello::default()
    };
    let hello = Opening::Join(Box::new(hello));
    assert_eq!(Opening::decode(&hello.encode()), Ok(hello));
    assert_eq!(Notice::decode(&plan().encode()), Ok(plan()));
}

#[test]
fn a_hello_that_claims_a_huge_name_is_refused() {
    let huge = [
        &VERSION.to_le_bytes()[..],
        &[2, 253],
        &(1_u64 << 60).to_le_bytes(),
    ]
    .concat();
    assert_eq!(
        Opening::decode(&huge),
        Err(OpeningError::Malformed(Malformed))
    );
}

#[test]
fn damaged_bytes_are_refused_or_give_legal_values() {
    let mut rng = Rng::with_seed(6);
    let plan = plan().encode().to_vec();
    for round in 0..6000 {
        let mut bytes = match round % 3 {
            0 => snapshot_bytes(Header::default(), &snapshot(&mut rng).records),
            1 => input_packet(&mut rng).encode().to_vec(),
            _ => plan.clone(),
        };
        for _ in 0..rng.u8(1..4) {
            let at = rng.usize(..bytes.len());
            bytes[at] = rng.u8(..);
        }
        bytes.truncate(rng.usize(..bytes.len() * 4));

        let inputs = InputPacket::decode(&bytes)
            .unwrap_or_default()
            .seats
            .concat();
        assert!(
            inputs
                .iter()
                .all(|i| i.throttle().abs() <= 1.0 && i.steer().abs() <= 1.0)
        );
        for record in Snapshot::decode(&bytes).unwrap_or_default().records {
            if let Record::Update(Update { motion, .. }) = record {
                assert!(motion.position.length() < 10_000.0 && motion.rotation().is_normalized());
            }
        }
        if let Ok(Notice::Arena(plan)) = Notice::decode(&bytes)
            && plan.check().is_ok()
        {
            assert!(
                plan.definitions
                    .weapon(Default::default())
                    .speed
                    .is_normal()
            );
        }
    }
}

#[test]
fn acknowledgements_overlap_only_on_a_shared_snapshot() {
    let set = |ticks: &[u32]| {
        let mut acks = Acks::default();
        for &tick in ticks.iter() {
            acks.add(Tick(tick));
        }
        acks
    };
    assert!(set(&[10, 14]).overlaps(set(&[8, 10, 16])));
    assert!(!set(&[12, 14]).overlaps(set(&[8, 10, 16])));
    assert!(!set(&[10]).overlaps(set(&[10, 200])));
    assert!(!set(&[]).overlaps(set(&[0])));
}
