//! The screen where each player takes a seat and makes it their own, all at once.

use glam::Vec3;
use treadfall_shared::protocol::{COLOURS, MAX_SEATS};
use treadfall_shared::sim::Team;

use super::front::opener;
use super::page::{Layout, List, Page, Row, Value, cycle, titled};
use super::typing::{Field, Typing};
use super::{Menus, Purpose, Screen};
use crate::input::{Action, Device, Step};

pub(super) fn page(menus: &Menus, purpose: Purpose) -> Page {
    let card = |seat| match menus.couch.device(seat) {
        Some(device) => taken(menus, purpose, seat, device),
        None => vacant(menus),
    };
    Page {
        lists: (0..MAX_SEATS).map(card).collect(),
        ..Page::new(Layout::Cards, "Take your seats", Vec::new())
    }
}

/// Seats newcomers and sees people out. Returns the seat whose card the step is for, if it is not used up.
pub(super) fn route(
    menus: &mut Menus,
    purpose: Purpose,
    device: Device,
    step: Step,
) -> Option<usize> {
    match (menus.couch.seat_of(device), step) {
        (None, Step::Accept | Step::Menu) => sit(menus, device),
        (None, Step::Back) => menus.back(),
        (None, _) => {}
        (Some(seat), Step::Back) if menus.is_ready[seat] => menus.is_ready[seat] = false,
        (Some(seat), Step::Back)
            if purpose != Purpose::Resume && menus.couch.taken().count() > 1 =>
        {
            stand(menus, seat)
        }
        (Some(seat), Step::Menu) => get_ready(menus, purpose, seat),
        (seat, _) => return seat,
    }
    None
}

fn taken(menus: &Menus, purpose: Purpose, seat: usize, device: Device) -> List {
    let profile = &menus.settings.players[seat];
    let palette = menus.settings.comfort.palette;
    let (colour_name, colour) = palette.colour(profile.colour_in(seat));
    let team_name = profile.team.map_or("any", Team::name);
    let label = match (purpose, menus.is_ready[seat]) {
        (Purpose::Resume, _) => "Done",
        (_, true) => "Ready!",
        (_, false) => "Ready?",
    };
    let mut rows = vec![
        Row::button(label, move |menus| get_ready(menus, purpose, seat)),
        opener(
            "Name",
            Screen::Typing(Typing::new(Field::Name(seat), &profile.name)),
        )
        .showing(Value::Words(profile.name_in(seat))),
        Row::choice("Colour", "", move |menus, way| {
            change_colour(menus, seat, way)
        })
        .showing(Value::Choice(colour_name.into(), Some(colour))),
        Row::choice("Team", "", move |menus, way| {
            cycle(
                &mut menus.settings.players[seat].team,
                &[None, Some(Team::Red), Some(Team::Blue)],
                way,
            );
        })
        .showing(Value::Choice(
            titled(team_name),
            profile.team.map(|team| palette.team(team)),
        )),
        Row::choice("Tank", titled(&profile.tank), move |menus, way| {
            cycle(
                &mut menus.settings.players[seat].tank,
                &menus.offer.tanks(),
                way,
            )
        }),
    ];
    rows.extend(
        (menus.couch.taken().count() > 1)
            .then(|| Row::button("Leave", move |menus| stand(menus, seat))),
    );
    let note = match device {
        _ if menus.couch.is_abandoned(seat) => "The pad has gone".into(),
        _ if menus.is_ready[seat] => "Waiting for the others".into(),
        Device::Pad(pad) => format!("Pad {}", pad.0 + 1),
        Device::Keys(set) => format!(
            "{}, and {}",
            menus.drive_keys(set),
            menus.key(set, Action::Fire)
        ),
    };
    List {
        heading: profile.name_in(seat),
        note,
        colour: Some(colour),
        rows,
        ratings: ratings(menus, &profile.tank).unwrap_or_default(),
        focus: 0,
    }
}

/// How a kind of tank compares with the best of those on offer.
fn ratings(menus: &Menus, tank: &str) -> Option<Vec<(&'static str, f32)>> {
    let definitions = menus.offer.definitions.as_ref()?;
    let figures = |name: &str| {
        let tank = definitions.tank(definitions.tank_named(name).ok()?);
        let weapon = definitions.weapon(definitions.weapon_named(&tank.weapon).ok()?);
        let damage = weapon.direct_damage + weapon.splash_damage;
        Some(Vec3::new(tank.health.into(), tank.drive.top_speed, damage))
    };
    let best = definitions
        .tank_names()
        .filter_map(figures)
        .fold(Vec3::ONE, Vec3::max);
    Some(
        ["Armour", "Speed", "Punch"]
            .into_iter()
            .zip((figures(tank)? / best).to_array())
            .collect(),
    )
}

fn vacant(menus: &Menus) -> List {
    let free = (0..MAX_SEATS)
        .find(|&set| menus.couch.seat_of(Device::Keys(set)).is_none())
        .unwrap_or(0);
    List {
        note: format!(
            "Press A on a pad, or {} on the keyboard",
            menus.key(free, Action::Fire)
        ),
        rows: vec![Row::button("Join", move |menus| {
            sit(menus, Device::Keys(free))
        })],
        ..List::default()
    }
}

fn sit(menus: &mut Menus, device: Device) {
    let Some(seat) = menus.couch.sit(device) else {
        return menus.chime("menu-error");
    };
    menus.focus(seat, 0);
    menus.chime("menu-join");
    if is_worn_by_another(menus, seat) {
        change_colour(menus, seat, 1);
    }
}

fn stand(menus: &mut Menus, seat: usize) {
    menus.couch.stand(seat);
    menus.is_ready[seat] = false;
    menus.chime("menu-back");
}

fn get_ready(menus: &mut Menus, purpose: Purpose, seat: usize) {
    menus.is_ready[seat] = true;
    let is_everyone = menus
        .couch
        .taken()
        .all(|(seat, _)| menus.is_ready[seat] || menus.couch.is_abandoned(seat));
    match purpose {
        Purpose::Resume => menus.close(),
        _ if !is_everyone => {}
        Purpose::Join => menus.open(Screen::Join),
        Purpose::Play | Purpose::Host => menus.open(Screen::Match(purpose)),
    }
}

/// It skips those that others on the couch have.
fn change_colour(menus: &mut Menus, seat: usize, way: i32) {
    loop {
        let profile = &mut menus.settings.players[seat];
        profile.colour =
            Some((i32::from(profile.colour_in(seat)) + way).rem_euclid(COLOURS.into()) as u8);
        if !is_worn_by_another(menus, seat) {
            return;
        }
    }
}

fn is_worn_by_another(menus: &Menus, seat: usize) -> bool {
    let colour = |seat: usize| menus.settings.players[seat].colour_in(seat);
    menus
        .couch
        .taken()
        .any(|(other, _)| other != seat && colour(other) == colour(seat))
}
