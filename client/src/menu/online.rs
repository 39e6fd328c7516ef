//! The screens for finding a server, and for chat and votes on one.

use treadfall_server::host::Bulletin;
use treadfall_shared::link::{Fingerprint, KeyChanged};
use treadfall_shared::protocol::{Card, Poll, Proposal, Request};
use treadfall_shared::sim::PlayerId;
use treadfall_shared::text::plain;

use super::front::{opener, order};
use super::page::{Layout, Page, Row, Value, on_or_off, sentence, titled};
use super::typing::{Field, Typing};
use super::{Menus, Order, Screen};

/// What the menus know of the network. None of it is saved.
#[derive(Default)]
pub struct Net {
    pub servers: Vec<Listed>,
    pub trouble: Option<String>,
    pub is_watching: bool,
    /// A host's choices, and what came of them.
    pub is_online: bool,
    pub is_listed: bool,
    pub password: String,
    pub bulletin: Option<Bulletin>,
    /// In a match: what can be voted for and who can be voted out, the open vote, and who has spoken.
    pub maps: Vec<String>,
    pub others: Vec<(PlayerId, String)>,
    pub poll: Option<Poll>,
    pub talkers: Vec<Talker>,
}

/// A server's card, what to join it by, and its ping.
pub struct Listed(pub Card, pub String, pub Option<u32>);

pub struct Talker {
    pub key: Fingerprint,
    pub name: String,
    pub is_muted: bool,
}

impl Menus {
    /// For a line of chat that is typed over the match.
    pub fn start_chat(&mut self, is_for_team: bool) {
        self.open(Screen::Typing(Typing::inline(Field::Chat(is_for_team))));
    }

    pub fn ask_password(&mut self, address: &str, was_wrong: bool) {
        self.open(Screen::Typing(Typing::new(
            Field::Password(address.into(), was_wrong),
            "",
        )));
    }
}

pub(super) fn join(menus: &Menus) -> Page {
    let found = menus.net.servers.iter().map(|Listed(card, address, ping)| {
        let ping = ping.map_or(String::new(), |ping| format!(", {ping} ms"));
        let lock = if card.has_password {
            "It has a password"
        } else {
            ""
        };
        let words = format!(
            "{} on {}, {}/{}{ping}",
            titled(&card.mode),
            card.map,
            card.players,
            card.max_players
        );
        order(&card.name, Order::Join(address.clone(), None))
            .showing(Value::Words(words))
            .with_hint(lock)
    });
    let recent = menus.settings.recent_servers.iter().map(|address| {
        let shown = address
            .split_once('@')
            .map_or(&**address, |(_, addresses)| addresses);
        order(&plain(shown, 40), Order::Join(address.clone(), None))
            .showing(Value::Words("Recent".into()))
    });
    let role = if menus.net.is_watching {
        "Spectators"
    } else {
        "Players"
    };
    let news = menus
        .net
        .trouble
        .as_deref()
        .unwrap_or("servers on your LAN appear below by themselves");
    let typing = opener(
        "Type an address, or paste an invite",
        Screen::Typing(Typing::new(Field::Address, &menus.address)),
    );
    let mut rows = vec![
        typing.with_hint(sentence(news)),
        Row::choice("Join as", role, |menus, _| menus.net.is_watching ^= true),
        directory(menus),
    ];
    rows.extend(found.chain(recent));
    Page::new(Layout::Sheet, "Join a server", rows)
}

/// For the screen that sets a match up.
pub(super) fn hosting_rows(menus: &Menus) -> Vec<Row> {
    let net = &menus.net;
    let reach = Row::choice(
        "Open to",
        if net.is_online {
            "The internet"
        } else {
            "The LAN"
        },
        |menus, _| menus.net.is_online ^= true,
    );
    let password = opener(
        "Password",
        Screen::Typing(Typing::new(Field::HostPassword, &net.password)),
    );
    let mut rows = vec![
        reach.with_hint("For the internet, your router is asked to open the port"),
        password.showing(Value::Words(on_or_off(!net.password.is_empty()).into())),
    ];
    rows.extend(net.is_online.then(|| directory(menus)));
    if net.is_online && !menus.settings.directory.is_empty() {
        rows.push(Row::choice(
            "List it for all",
            on_or_off(net.is_listed),
            |menus, _| menus.net.is_listed ^= true,
        ));
    }
    rows
}

/// For the pause screen.
pub(super) fn match_rows(menus: &Menus) -> Vec<Row> {
    let mut rows = Vec::new();
    if let Some(poll) = &menus.net.poll {
        rows.extend(
            [("Vote yes", true), ("Vote no", false)].map(|(label, is_aye)| {
                send(label, Request::Vote(is_aye)).with_hint(&poll.question)
            }),
        );
    }
    rows.extend(
        menus
            .net
            .bulletin
            .iter()
            .map(|bulletin| order("Copy the invite", Order::Copy(bulletin.invite.clone()))),
    );
    rows.push(opener("Chat and votes", Screen::Talk));
    rows.push(Row::button(
        if menus.net.is_watching {
            "Play"
        } else {
            "Watch"
        },
        |menus| {
            menus.net.is_watching ^= true;
            menus.show([]);
        },
    ));
    rows
}

pub(super) fn talk(menus: &Menus) -> Page {
    let chat = |label, is_for_team| {
        opener(
            label,
            Screen::Typing(Typing::new(Field::Chat(is_for_team), "")),
        )
    };
    let mut rows = vec![
        chat("Say to all", false).with_hint("In play, press T"),
        chat("Say to your team", true).with_hint("In play, press G"),
        opener("Mute", Screen::Mute),
    ];
    if !menus.net.maps.is_empty() {
        rows.extend([
            opener("Vote for a map", Screen::VoteMap),
            opener("Vote to kick", Screen::VoteKick),
        ]);
    }
    Page::new(Layout::Sheet, "Chat and votes", rows)
}

pub(super) fn mute(menus: &Menus) -> Page {
    let row = |talker: &Talker| {
        let key = talker.key;
        Row::choice(
            &talker.name,
            if talker.is_muted { "Muted" } else { "Heard" },
            move |menus, _| {
                menus
                    .net
                    .talkers
                    .iter_mut()
                    .filter(|talker| talker.key == key)
                    .for_each(|talker| talker.is_muted ^= true);
            },
        )
    };
    list(
        "Mute",
        menus.net.talkers.iter().map(row),
        "Nobody has spoken",
    )
}

pub(super) fn vote_map(menus: &Menus) -> Page {
    let rows = menus
        .net
        .maps
        .iter()
        .map(|map| send(&titled(map), Request::Propose(Proposal::Map(map.clone()))));
    list("Vote for a map", rows, "There are none")
}

pub(super) fn vote_kick(menus: &Menus) -> Page {
    let rows = menus
        .net
        .others
        .iter()
        .map(|(player, name)| send(name, Request::Propose(Proposal::Kick(*player))));
    list("Vote to kick", rows, "Nobody else is here")
}

pub(super) fn new_key(change: &KeyChanged, typed: &str) -> Page {
    let orders = [
        Order::Trust(change.clone()),
        Order::Join(typed.into(), None),
    ];
    let trust = Row::button("Trust it, and join", move |menus| {
        menus.close();
        menus.orders.extend(orders.clone());
    });
    let words = format!(
        "{} is not the server that you joined there before. It may have been set up afresh, or it may be an impostor. \
         Its host can tell you whether their invite begins with {}.",
        change.address, change.key
    );
    Page::new(
        Layout::Dialog,
        "This server's key has changed",
        vec![Row::button("Stay away", Menus::close), trust],
    )
    .with_text(words)
}

fn directory(menus: &Menus) -> Row {
    let name = &menus.settings.directory;
    let row = opener(
        "Directory",
        Screen::Typing(Typing::new(Field::Directory, name)),
    )
    .with_hint("It lists servers, and gets players through routers");
    row.showing(Value::Words(if name.is_empty() {
        "None".into()
    } else {
        plain(name, 60)
    }))
}

/// It goes back to the match, too.
fn send(label: &str, request: Request) -> Row {
    Row::button(label, move |menus| {
        menus.orders.push(Order::Send(request.clone()));
        menus.show([]);
    })
}

fn list(title: &str, rows: impl Iterator<Item = Row>, if_empty: &str) -> Page {
    let mut rows: Vec<_> = rows.collect();
    rows.extend(rows.is_empty().then(|| Row::button(if_empty, Menus::close)));
    Page::new(Layout::Sheet, title, rows)
}
