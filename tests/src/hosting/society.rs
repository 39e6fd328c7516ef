//! People on one server, in virtual time: chat, votes, bots that yield, spectators and changes of map.

use glam::Vec3;
use treadfall::session::Happening;
use treadfall_server::Errand;
use treadfall_shared::protocol::{Entrant, Proposal, Request};
use treadfall_shared::sim::{PlayerId, Team};

use crate::harness::{Conditions, Game, Scenario, seconds};

fn ask(game: &mut Game, client: usize, request: Request) {
    game.clients[client].session.request(&request);
    game.run(seconds(0.1));
}

fn say(game: &mut Game, client: usize, text: &str, is_for_team: bool) {
    ask(
        game,
        client,
        Request::Say {
            text: text.into(),
            is_for_team,
        },
    );
}

fn heard(game: &Game, client: usize) -> Vec<&str> {
    game.clients[client]
        .seen
        .iter()
        .filter_map(|seen| {
            if let Happening::Chat(chat) = seen {
                Some(&*chat.text)
            } else {
                None
            }
        })
        .collect()
}

fn sides(game: &Game) -> [usize; 2] {
    [Team::Red, Team::Blue].map(|team| {
        game.seen_by(0)
            .players()
            .values()
            .filter(|player| player.team == Some(team))
            .count()
    })
}

#[test]
fn chat_reaches_everyone_or_the_team_as_plain_text_and_a_flood_is_cut_short() {
    let mut game = Scenario::new("team-deathmatch").flat().players(3).start();
    say(&mut game, 0, "hi\u{1b}[2J\nall", false);
    say(&mut game, 0, "plan", true);
    assert_eq!(
        [0, 1, 2].map(|client| heard(&game, client).join("|")),
        ["hi[2Jall|plan", "hi[2Jall", "hi[2Jall|plan"]
    );
    for _ in 0..15 {
        say(&mut game, 1, "spam", false);
    }
    assert_eq!(
        heard(&game, 0)
            .iter()
            .filter(|&&text| text == "spam")
            .count(),
        4
    );
    assert!(heard(&game, 1).last().unwrap().contains("too fast"));
}

#[test]
fn a_script_hears_chat_and_may_keep_a_line_to_itself() {
    let script = "return { chat = function(player, text) game.announce({ title = `{player} {text}` }) return text ~= '!go' end }";
    let mut game = Scenario::scripted(script).flat().players(2).start();
    for text in ["!go", "hello"] {
        say(&mut game, 1, text, false);
    }
    assert!(game.was_told(0, "1 !go") && heard(&game, 0) == ["hello"]);
}

#[test]
fn a_majority_changes_the_map_or_kicks_and_nobody_votes_twice() {
    let mut game = Scenario::new("deathmatch").flat().players(4).start();
    game.server.policy.has_votes = true;
    game.server.policy.maps = vec!["cavern".into()];
    game.server.policy.admins.insert(game.clients[0].party.key);
    ask(
        &mut game,
        1,
        Request::Propose(Proposal::Map("../secret".into())),
    );
    ask(&mut game, 1, Request::Propose(Proposal::Kick(PlayerId(0))));
    assert!(
        heard(&game, 1)[0].contains("does not offer")
            && heard(&game, 1)[1].contains("cannot be kicked")
    );

    ask(
        &mut game,
        1,
        Request::Propose(Proposal::Map("cavern".into())),
    );
    for client in [1, 2, 2] {
        ask(&mut game, client, Request::Vote(true));
    }
    assert!(
        game.seen_by(3)
            .poll
            .as_ref()
            .is_some_and(|poll| (poll.ayes, poll.needed) == (2, 3))
            && game.server.errands().is_empty()
    );
    ask(&mut game, 0, Request::Vote(true));
    assert_eq!(game.server.errands(), [Errand::ChangeMap("cavern".into())]);

    ask(&mut game, 1, Request::Propose(Proposal::Kick(PlayerId(3))));
    for client in [0, 2] {
        ask(&mut game, client, Request::Vote(true));
    }
    assert!(
        game.clients[3]
            .ended
            .as_ref()
            .unwrap()
            .contains("voted to kick")
    );
    game.reconnect(3);
    ask(
        &mut game,
        1,
        Request::Propose(Proposal::Map("cavern".into())),
    );
    assert!(
        game.clients[3]
            .ended
            .as_ref()
            .unwrap()
            .contains("can come back in")
            && heard(&game, 1).last().unwrap().contains("Wait a minute")
    );
}

#[test]
fn those_who_leave_hold_no_vote_up_and_nobody_kicks_alone() {
    let mut game = Scenario::new("deathmatch").flat().players(4).start();
    game.server.policy.has_votes = true;
    game.server.policy.maps = vec!["cavern".into()];
    ask(
        &mut game,
        0,
        Request::Propose(Proposal::Map("cavern".into())),
    );
    ask(&mut game, 1, Request::Vote(true));
    assert!(game.server.errands().is_empty());
    game.leave(3);
    game.run(seconds(0.2));
    assert_eq!(game.server.errands(), [Errand::ChangeMap("cavern".into())]);

    ask(&mut game, 0, Request::Propose(Proposal::Kick(PlayerId(2))));
    game.leave(1);
    game.leave(2);
    game.run(seconds(0.2));
    assert!(heard(&game, 0).last().unwrap().ends_with("? No."));
}

#[test]
fn a_vote_that_nobody_answers_fails() {
    let mut game = Scenario::new("deathmatch").flat().players(2).start();
    game.server.policy.has_votes = true;
    game.server.policy.maps = vec!["cavern".into()];
    ask(
        &mut game,
        0,
        Request::Propose(Proposal::Map("cavern".into())),
    );
    game.run(seconds(31.0));
    assert!(heard(&game, 1).last() == Some(&"Play cavern? No.") && game.seen_by(1).poll.is_none());
}

#[test]
fn bots_fill_empty_places_yield_to_people_and_go_with_the_last() {
    let mut game = Scenario::new("team-deathmatch").flat().start();
    game.server.policy.fill = 6;
    game.run(seconds(0.1));
    assert!(game.server.is_idle());
    for people in 1..=7 {
        game.join(&["Person"]);
        game.run(seconds(0.3));
        assert_eq!(
            (game.server.count_bots(), sides(&game)[1]),
            (6_usize.saturating_sub(people), 3)
        );
    }
    for client in 0..7 {
        game.leave(client);
    }
    game.run(seconds(0.1));
    assert!(game.server.is_idle());
}

#[test]
fn teams_that_leavers_have_made_uneven_are_evened_at_the_next_respawn() {
    let mut game = Scenario::new("team-deathmatch").flat().players(4).start();
    for client in [1, 3] {
        game.leave(client);
    }
    game.run(seconds(7.0));
    assert_eq!(sides(&game), [2, 0]);
    game.kill(2, 2);
    game.run(seconds(5.0));
    assert_eq!(sides(&game), [1, 1]);
}

#[test]
fn a_spectator_takes_no_place_sees_the_fight_and_can_join_it() {
    let mut scenario = Scenario::new("deathmatch").flat().bots(12).players(1);
    scenario.setup.max_players = 1;
    let mut game = scenario.start();
    game.join(&[]);
    game.run(seconds(1.0));
    ask(&mut game, 1, Request::Watch(Vec3::NAN));
    ask(&mut game, 1, Request::Watch(Vec3::ZERO));
    game.run(seconds(15.0));
    assert!(
        game.seen_by(1).sight().tanks.len() > 6
            && game.count_seen_by(1, |seen| matches!(seen, Happening::Blast(..))) > 0
    );
    game.leave(0);
    game.clients[1]
        .session
        .ask_for([Some(Entrant::named("Late")), None, None, None]);
    game.run_until(seconds(2.0), |game| {
        game.seen_by(1).seats()[0]
            .is_some_and(|player| game.seen_by(1).sight().tank_of(player).is_some())
    });
}

#[test]
fn a_change_of_map_and_mode_disconnects_nobody_and_one_that_cannot_be_played_changes_nothing() {
    let mut game = Scenario::new("duel")
        .bots(2)
        .players(2)
        .link(Conditions::BAD)
        .start();
    assert!(
        game.server
            .change(&Scenario::new("tankball").setup)
            .is_err()
            && game.server.mode() == "duel"
    );
    game.server
        .change(&Scenario::new("tankball").built_in("glacier").setup)
        .unwrap();
    game.run(seconds(6.0));
    for world in [0, 1].map(|client| game.seen_by(client)) {
        assert_eq!(
            (
                &*world.sight().setting.arena.map().name,
                world.sight().tanks.len(),
                world.props().len()
            ),
            ("Glacier", 4, 1)
        );
    }
    assert!(game.clients.iter().all(|client| client.ended.is_none()));
}

#[test]
fn a_held_seat_goes_to_no_other_key_even_with_its_secret() {
    let mut game = Scenario::new("deathmatch").flat().players(1).start();
    let seat = game.seen_by(0).seats()[0];
    let party = game.clients[0].party;
    for (key, is_owner) in [
        (treadfall_shared::link::Fingerprint([7; 16]), false),
        (party.key, true),
    ] {
        game.break_link(0);
        game.clients[0].party.key = key;
        game.reconnect(0);
        game.run(seconds(0.5));
        assert_eq!(game.seen_by(0).seats()[0] == seat, is_owner);
    }
}

#[test]
fn guessing_at_a_password_is_slowed_down_and_ten_behind_one_address_all_get_in_and_back() {
    let mut game = Scenario::new("deathmatch").flat().start();
    game.server.policy.password = Some("tulip".into());
    game.password = Some("tulip".into());
    for _ in 0..10 {
        game.join(&["Friend"]);
    }
    game.run(seconds(0.5));
    for client in 0..10 {
        game.reconnect(client);
    }
    game.run(seconds(0.5));
    assert_eq!(game.seen_by(9).players().len(), 10);
    for (guess, tries, words) in [
        ("rose", 10, "password is wrong"),
        ("tulip", 1, "too many wrong"),
    ] {
        game.password = Some(guess.into());
        let guessers: Vec<_> = (0..tries).map(|_| game.join(&["Guesser"])).collect();
        game.run(seconds(0.1));
        assert!(
            guessers.iter().all(|&client| game.clients[client]
                .ended
                .as_ref()
                .unwrap()
                .contains(words))
        );
    }
}
