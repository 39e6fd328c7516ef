//! Hosting and joining from the menus, over real QUIC on loopback.

use glium::winit::keyboard::KeyCode::*;
use treadfall::input::{Button, Event};
use treadfall::menu::Screen;

use super::{assert_told, names};
use crate::harness::{Program, Sofa};

fn join(address: &str, pads: usize) -> Sofa {
    let mut guests = Sofa::at_menu();
    guests.choose(&["Join a server"]);
    for pad in 0..pads {
        for button in [Button::A, Button::A] {
            guests.press(pad, button);
        }
    }
    guests.choose(&["Ready?", "Type an address, or paste an invite"]);
    guests.send(Event::Text(format!(" {address}\n")));
    guests.tap(Enter);
    guests.settle();
    guests
}

fn host(address: &str) -> Sofa {
    let mut host = Sofa::at_menu();
    host.shell.menus.settings.host_address = address.parse().ok();
    host.shell.menus.settings.players[0].name = "Host".into();
    host.choose(&["Host a match", "Ready?", "Start"]);
    host
}

#[test]
fn a_whole_couch_joins_a_hosted_match_which_no_pause_stops_and_is_told_when_it_ends() {
    let mut hosting = host("127.0.0.1:0");
    hosting.tap(Escape);
    let address = hosting.page().text.rsplit(' ').next().unwrap().to_owned();
    let mut guests = join(&address, 2);
    assert_eq!(
        (
            guests.screen(),
            guests.seats(),
            names(&guests).len(),
            &*names(&guests)[0]
        ),
        (None, vec![0, 1, 2], 7, "Host")
    );
    guests.tilt(1, 0, 0.0, 1.0);
    guests.until(|guests| {
        guests
            .scene()
            .sight()
            .tank_of(guests.scene().views[2].player)
            .is_some_and(|tank| {
                tank.input.throttle() == 1.0 && tank.motion.velocity.with_y(0.0).length() > 3.0
            })
    });
    guests.press(2, Button::A);
    guests.until(|guests| guests.seats().len() == 4);
    hosting.until(|hosting| names(hosting).len() == 8);
    assert_told(&host(&address), &["Cannot start", "is in use"]);

    hosting.choose(&["Leave the match"]);
    guests.until(|guests| guests.screen().is_some());
    assert_told(&guests, &["The server has stopped"]);
    let mut guests = guests.restart();
    guests.choose(&["Join a server", "Ready?"]);
    assert_eq!(guests.row(0, &address), 3);
}

#[test]
fn a_full_server_turns_away_a_newcomer_in_plain_words_and_the_others_play_on() {
    let (_server, address) = Program::server("--max-players 2");
    let mut guests = join(&address, 1);
    guests.press(1, Button::A);
    guests.until(|guests| guests.screen().is_some());
    assert_told(&guests, &["no seat", "2 of 2 places"]);
    guests.tap(Enter);
    assert_eq!(
        (
            guests.screen(),
            guests.seats(),
            guests.shell.menus.couch.taken().count()
        ),
        (None, vec![0, 1], 2)
    );

    let mut late = join(&address, 0);
    assert_told(&late, &["Cannot join", "the server is full"]);
    late.tap(Enter);
    assert!(
        late.screen() == Some(Screen::Join) && late.shell.menus.settings.recent_servers.is_empty()
    );
}

#[test]
fn joining_can_be_cancelled() {
    let silent = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    let mut sofa = Sofa::at_menu();
    sofa.shell
        .menus
        .settings
        .remember_server(&silent.local_addr().unwrap().to_string());
    sofa.choose(&["Join a server", "Ready?"]);
    for key in [ArrowUp, Enter] {
        sofa.tap(key);
    }
    assert_eq!(sofa.page().title, "Connecting");
    sofa.tap(Escape);
    sofa.settle();
    assert!(sofa.screen() == Some(Screen::Join) && names(&sofa).len() > 2);
}

#[test]
fn a_password_is_asked_for_and_chat_can_be_typed_and_muted() {
    let (_server, address) = Program::server("--password tulip");
    let [mut first, mut second] = [(); 2].map(|()| {
        let mut sofa = join(&address, 0);
        for (title, guess) in [
            ("This server has a password", "rose"),
            ("That password was wrong", "tulip"),
        ] {
            assert_eq!(sofa.page().title, title);
            sofa.send(Event::Text(guess.into()));
            sofa.tap(Enter);
            sofa.settle();
        }
        sofa
    });
    let mut say = |words: &str| {
        first.tap(KeyT);
        first.send(Event::Text(words.into()));
        assert!(first.shell.notes().page.is_none());
        first.tap(Enter);
        first.until(|first| first.shell.notes().talk.iter().any(|line| line.1 == words));
    };
    say("hello");
    second
        .until(|second| second.shell.notes().talk == [(Some("Player 1:".into()), "hello".into())]);
    second.tap(Escape);
    second.choose(&["Chat and votes", "Mute", "Player 1"]);
    say("again");
    for _ in 0..3 {
        second.tap(Escape);
    }
    second.tap(Escape);
    second.choose(&["Chat and votes", "Vote for a map", "Cavern"]);
    second.until(|second| second.shell.menus.net.poll.is_some());
    assert!(
        second
            .shell
            .notes()
            .talk
            .iter()
            .all(|line| line.0.is_none())
    );
    first.tap(F1);
    second.until(|second| second.scene().setting.arena.map().name == "Cavern");
}

#[test]
fn a_spectator_follows_each_player_in_turn_flies_and_then_plays() {
    let (_server, address) = Program::server("--bots 3");
    let mut sofa = join(&address, 0);
    sofa.tap(Escape);
    sofa.choose(&["Watch"]);
    sofa.until(|sofa| names(sofa).len() == 3 && !sofa.scene().sight().tanks.is_empty());
    sofa.wait(0.1);
    let first = sofa.scene().views[0].player;
    sofa.tap(Space);
    assert_ne!(sofa.scene().views[0].player, first);
    sofa.send(Event::Motion(glam::Vec2::NEG_Y * 300.0));
    sofa.hold(&[KeyW], 0.1);
    let before = sofa.scene().views[0].camera.eye;
    sofa.hold(&[KeyW], 0.5);
    assert!(
        sofa.scene().spectator.free.is_some()
            && sofa.scene().views[0].camera.eye.y > before.y + 3.0
    );
    sofa.tap(Escape);
    sofa.choose(&["Play"]);
    sofa.until(|sofa| names(sofa).len() == 4 && sofa.scene().spectator.free.is_none());
}
