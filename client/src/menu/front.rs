//! The screens that lead into a match and out of it.

use super::page::{Layout, Page, Row};

use super::{Menus, Order, Purpose, Screen, online};
use crate::input::{Couch, Device};

pub(super) fn opener(label: &str, screen: Screen) -> Row {
    Row::button(label, move |menus| menus.open(screen.clone()))
}

pub(super) fn order(label: &str, order: Order) -> Row {
    Row::button(label, move |menus| menus.orders.push(order.clone()))
}

pub(super) fn main() -> Page {
    let quick = |menus: &mut Menus| {
        menus.couch = Couch::of(1);
        if let Some(pad @ Device::Pad(_)) = menus.device {
            menus.couch.sit(pad);
        }
        menus.orders.push(Order::QuickPlay);
    };
    let lobby = |label, purpose| {
        Row::button(label, move |menus| {
            menus.couch = Couch::default();
            menus.couch.sit(menus.device.unwrap_or(Device::Keys(0)));
            menus.open(Screen::Lobby(purpose));
        })
    };
    let rows = vec![
        Row::button("Quick Play", quick).with_hint("A duel against a bot"),
        lobby("Custom match", Purpose::Play)
            .with_hint("Up to four players on this screen, on any map"),
        lobby("Host a match", Purpose::Host)
            .with_hint("The same, for friends on the LAN or online"),
        lobby("Join a server", Purpose::Join).with_hint("Bring the whole couch"),
        opener("Settings", Screen::Settings),
        order("Quit", Order::Quit),
    ];
    Page::new(Layout::Title, "TREADFALL", rows)
}

pub(super) fn pause(menus: &Menus) -> Page {
    let mut rows = vec![
        Row::button("Resume", Menus::close),
        opener("Players", Screen::Lobby(Purpose::Resume))
            .with_hint("Join, leave, or change colour and tank"),
        opener("Settings", Screen::Settings),
    ];
    rows.extend(if menus.server.is_some() {
        online::match_rows(menus)
    } else {
        vec![order("Restart", Order::Rematch)]
    });
    rows.extend([leave("Leave the match", &[]), order("Quit", Order::Quit)]);
    let lost = menus.couch.abandoned().map(|seat| {
        format!(
            "{}'s pad has gone. Plug it in, or press A on another.",
            menus.settings.players[seat].name_in(seat)
        )
    });
    let title = if menus.server.is_some() {
        "The match goes on"
    } else {
        "Paused"
    };
    Page::new(Layout::Scores, title, rows)
        .with_text(lost.or(menus.server.clone()).unwrap_or_default())
}

pub(super) fn results(title: &str, detail: &str) -> Page {
    let setup = &[Screen::Lobby(Purpose::Play), Screen::Match(Purpose::Play)];
    let rows = vec![
        order("Rematch", Order::Rematch),
        leave("Another match", setup),
        leave("Main menu", &[]),
    ];
    Page::new(Layout::Scores, title, rows).with_text(detail)
}

/// Ends the match, and opens `screens` over the main menu.
fn leave(label: &str, screens: &[Screen]) -> Row {
    let screens = [&[Screen::Main], screens].concat();
    Row::button(label, move |menus| {
        menus.orders.push(Order::Leave);
        menus.show(screens.clone());
    })
}
