//! The screens that choose a match: its map, mode, options, bots and mods.

use treadfall_server::{Mode, OptionValue};

use super::front::{opener, order};
use super::page::{Layout, Page, Row, Value, cycle, on_or_off, sentence, titled};
use super::typing::{Field, Typing};
use super::{Menus, Order, Purpose, Screen, online};
use crate::settings::Choices;

pub(super) fn page(menus: &Menus, purpose: Purpose) -> Page {
    let choices = &menus.settings.choices;
    let offer = &menus.offer;
    let mode = offer.modes.iter().find(|mode| mode.name == choices.mode);
    let mods = if choices.mods.is_empty() {
        "None".into()
    } else {
        choices.mods.join(", ")
    };
    let change_bots = |menus: &mut Menus, way| {
        let bots = &mut menus.settings.choices.bots;
        *bots = bots
            .saturating_add_signed(way as i16)
            .min(Choices::MAX_BOTS);
    };
    let mut rows = vec![
        order(
            "Start",
            if purpose == Purpose::Host {
                Order::Host
            } else {
                Order::Play
            },
        ),
        Row::choice("Map", titled(&choices.map), |menus, way| {
            cycle(&mut menus.settings.choices.map, &menus.offer.maps, way)
        })
        .with_hint("Drop a map or a mod on this window to install it"),
        Row::choice("Mode", titled(&choices.mode), change_mode),
        Row::choice("Bots", choices.bots.to_string(), change_bots),
        Row::one_of("Bot skill", menus, |settings| &mut settings.choices.skill),
        opener("Mods", Screen::Mods).showing(Value::Words(mods)),
    ];
    if purpose == Purpose::Host {
        rows.splice(1..1, online::hosting_rows(menus));
    }
    rows.extend(
        mode.iter()
            .flat_map(|mode| &mode.blurb.options)
            .map(|(name, usual)| option(choices, name, usual)),
    );

    let about = |mode: &Mode| {
        mode.obstacle
            .clone()
            .unwrap_or_else(|| mode.blurb.summary.clone())
    };
    let text = if offer.is_loading {
        Some("Loading…".into())
    } else {
        offer.failure.clone().or(mode.map(about))
    };
    let title = if purpose == Purpose::Host {
        "Host a match"
    } else {
        "Custom match"
    };
    Page::new(Layout::Preview, title, rows).with_text(sentence(&text.unwrap_or_default()))
}

pub(super) fn mods(menus: &Menus) -> Page {
    let row = |name: &String| {
        let (name, place) = (
            name.clone(),
            menus
                .settings
                .choices
                .mods
                .iter()
                .position(|other| other == name),
        );
        let shown = place.map_or("Off".into(), |place| format!("On, layer {}", place + 1));
        let row = Row::choice(titled(&name), shown, move |menus, _| match place {
            Some(place) => _ = menus.settings.choices.mods.remove(place),
            None => menus.settings.choices.mods.push(name.clone()),
        });
        row.with_hint("Where two mods differ, the higher layer wins")
    };
    Page::new(
        Layout::Sheet,
        "Mods",
        menus.offer.mods.iter().map(row).collect(),
    )
}

/// A mode that this map cannot host brings the map that it suggests.
fn change_mode(menus: &mut Menus, way: i32) {
    let choices = &mut menus.settings.choices;
    let offer = &menus.offer;
    cycle(
        &mut choices.mode,
        &offer
            .modes
            .iter()
            .map(|mode| mode.name.clone())
            .collect::<Vec<_>>(),
        way,
    );
    choices.options.clear();
    let stuck = offer
        .modes
        .iter()
        .find(|mode| mode.name == choices.mode && (offer.is_loading || mode.obstacle.is_some()));
    if let Some(map) = stuck
        .and_then(|mode| mode.blurb.map.as_ref())
        .filter(|map| offer.maps.contains(map))
    {
        choices.map.clone_from(map);
    }
}

fn option(choices: &Choices, name: &str, usual: &OptionValue) -> Row {
    let typed = choices.options.get(&name.to_lowercase());
    let key = name.to_lowercase();
    let set = move |menus: &mut Menus, value: String| {
        _ = menus.settings.choices.options.insert(key.clone(), value)
    };
    match *usual {
        OptionValue::Switch(usual) => {
            let is_on = typed.and_then(|typed| typed.parse().ok()).unwrap_or(usual);
            Row::choice(titled(name), on_or_off(is_on), move |menus, _| {
                set(menus, (!is_on).to_string())
            })
        }
        OptionValue::Number(usual) => {
            let number = typed.and_then(|typed| typed.parse().ok()).unwrap_or(usual);
            Row::choice(titled(name), number.to_string(), move |menus, way| {
                set(menus, stepped(number, usual, way).to_string())
            })
        }
        OptionValue::Words(ref usual) => {
            let words = typed.unwrap_or(usual);
            opener(
                &titled(name),
                Screen::Typing(Typing::new(Field::Option(name.to_lowercase()), words)),
            )
            .showing(Value::Words(words.clone()))
        }
    }
}

/// A mode gives only a default, so the step is judged from that.
fn stepped(number: f64, usual: f64, way: i32) -> f64 {
    let step = match usual.abs() {
        _ if usual.fract() != 0.0 => 0.1,
        ..40.0 => 1.0,
        ..400.0 => 5.0,
        _ => 50.0,
    };
    let least = if usual < 0.0 { f64::MIN } else { 0.0 };
    ((number + f64::from(way) * step).max(least) * 1000.0).round() / 1000.0
}
