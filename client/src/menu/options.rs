//! The screens of settings.

use treadfall_shared::protocol::MAX_SEATS;

use super::binding::Binding;
use super::front::opener;
use super::page::{Layout, Page, Row, Value};
use super::{Menus, Screen};
use crate::input::{Action, Keyboards, PadAction};
use crate::settings::{Comfort, Display, Profile, Volumes};

pub(super) fn index() -> Page {
    let rows = vec![
        opener("Display", Screen::Display),
        opener("Sound", Screen::Sound),
        opener("Comfort", Screen::Comfort).with_hint("Field of view, colours, shaking and flashes"),
        opener("Pad and mouse", Screen::Player(0)),
        opener("Keyboard", Screen::Keys(0)),
    ];
    Page::new(Layout::Sheet, "Settings", rows)
}

pub(super) fn display(menus: &Menus) -> Page {
    let mut rows = vec![
        Row::switch("Full screen", menus, |settings| {
            &mut settings.display.fullscreen
        }),
        Row::switch("Vertical sync", menus, |settings| {
            &mut settings.display.vsync
        })
        .with_hint("It changes the next time that the game starts"),
        Row::one_of("Quality", menus, |settings| &mut settings.display.quality),
    ];
    rows.extend(
        Display::DIALS
            .iter()
            .map(|dial| Row::slider(dial, menus, |settings| &mut settings.display)),
    );
    rows.push(Row::one_of("Two views", menus, |settings| {
        &mut settings.display.two_views
    }));
    Page::new(Layout::Preview, "Display", rows)
}

pub(super) fn sound(menus: &Menus) -> Page {
    let rows = Volumes::DIALS
        .iter()
        .map(|dial| Row::slider(dial, menus, |settings| &mut settings.volume));
    Page::new(Layout::Sheet, "Sound", rows.collect())
}

pub(super) fn comfort(menus: &Menus) -> Page {
    let mut rows: Vec<_> = Comfort::DIALS
        .iter()
        .map(|dial| Row::slider(dial, menus, |settings| &mut settings.comfort))
        .collect();
    rows.extend([
        Row::one_of("Colours", menus, |settings| &mut settings.comfort.palette),
        Row::switch("Screen shake", menus, |settings| {
            &mut settings.comfort.screen_shake
        }),
        Row::switch("Flashes", menus, |settings| &mut settings.comfort.flashes)
            .with_hint("Off, no light flickers or comes on at once"),
    ]);
    Page::new(Layout::Preview, "Comfort", rows)
}

pub(super) fn player(menus: &Menus, seat: usize) -> Page {
    let profile = &menus.settings.players[seat];
    let switch = |label, field: fn(&mut Profile) -> &mut bool| {
        Row::switch(label, menus, move |settings| {
            field(&mut settings.players[seat])
        })
    };
    let mut rows = vec![chooser("For", profile.name_in(seat), seat, Screen::Player)];
    rows.extend(
        Profile::DIALS
            .iter()
            .map(|dial| Row::slider(dial, menus, move |settings| &mut settings.players[seat])),
    );
    rows.extend([
        switch("Invert up and down", |profile| &mut profile.invert_y),
        switch("Invert left and right", |profile| &mut profile.invert_x),
        switch("Swap the sticks", |profile| &mut profile.swap_sticks),
        switch("Aim help", |profile| &mut profile.aim_help)
            .with_hint("Near a foe, the stick slows and finds the range"),
        switch("Rumble", |profile| &mut profile.rumble),
    ]);
    rows.extend(PadAction::ALL.map(|action| {
        opener(
            action.label(),
            Screen::Binding(Binding::Button(seat, action)),
        )
        .showing(Value::Words(profile.buttons.of(action).label()))
    }));
    Page::new(Layout::Sheet, "Pad and mouse", rows)
}

pub(super) fn keys(menus: &Menus, set: usize) -> Page {
    let chooser = chooser(
        "Set of keys",
        format!("{} of {MAX_SEATS}", set + 1),
        set,
        Screen::Keys,
    );
    let mut rows = vec![chooser.with_hint("Each player at the keyboard has one")];
    rows.extend(Action::ALL.map(|action| {
        let labels: Vec<_> = menus
            .settings
            .keyboards
            .keys(set, action)
            .iter()
            .map(|&key| menus.labels.of(key))
            .collect();
        opener(action.label(), Screen::Binding(Binding::Key(set, action)))
            .showing(Value::Words(labels.join(" or ")))
    }));
    rows.push(Row::button("Reset all four sets", |menus| {
        menus.settings.keyboards = Keyboards::default()
    }));
    Page::new(Layout::Sheet, "Keyboard", rows)
}

/// Steps through the four screens of one kind.
fn chooser(label: &str, shown: String, number: usize, screen: fn(usize) -> Screen) -> Row {
    Row::choice(label, shown, move |menus, way| {
        menus.close();
        menus.open(screen(
            (number + MAX_SEATS).wrapping_add_signed(way as isize) % MAX_SEATS,
        ));
    })
}
