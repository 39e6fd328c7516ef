//! The real server on loopback: its file, its console, its admins, and whom it refuses.

use std::fs;

use serde_json::Value;
use treadfall_server::host::Config;

use super::{VISIT, assert_plays, at_home};
use crate::harness::Program;

#[test]
fn the_printed_settings_are_the_defaults_and_each_example_in_them_can_be_read() {
    let folder = tempfile::tempdir().unwrap();
    let printed = Program::run("treadfall-server config").output;
    let read = |text: &str| {
        fs::write(folder.path().join("server.toml"), text).unwrap();
        treadfall_shared::home::read::<Config>(&folder.path().join("server.toml"))
            .unwrap()
            .unwrap()
    };
    assert_eq!(read(&printed), Config::default());
    assert_eq!(
        read(
            &printed
                .split_once("format")
                .map(|(_, rest)| format!("format{}", rest.replace("\n# ", "\n")))
                .unwrap()
        )
        .rotation
        .len(),
        2
    );
}

#[test]
fn a_fault_in_the_settings_is_named_with_its_line_or_its_fix() {
    let faults = [
        (
            "\nmax_player = 3",
            "line 2: unknown key `max_player`; did you mean `max_players`?",
        ),
        ("admins = ['me']", "line 1: `me` is not a key"),
        ("metrics = '0.0.0.0:9876'", "must be a loopback address"),
        (
            "rotation = [{ map = 'desert' }, { map = 'glaceir' }]",
            "did you mean `glacier`?",
        ),
    ];
    for (text, words) in faults {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join("server.toml"), text).unwrap();
        Program::run(&at_home(&home, "treadfall-server --bind 127.0.0.1:0"))
            .assert_failed_with(&[words]);
    }
    Program::run("treadfall-server --bind 127.0.0.1:0 --config gone.toml")
        .assert_failed_with(&["gone.toml is not there"]);
}

#[test]
fn a_rotation_moves_a_player_on_and_writes_each_result_as_json() {
    let folder = tempfile::tempdir().unwrap();
    let quick = "return { start = function() game.after(1, function() game.announce({ title = 'Over', seconds = 1, is_result = true }) end) end }";
    let settings = "log_format = 'JSON'\nname = 'File'\nmods = ['./quick']\nmode = 'quick'\nresults = 'results.jsonl'
        rotation = [{ map = 'desert' }, { map = 'desert', mode = 'bowling' }, { map = 'glacier' }]";
    fs::create_dir_all(folder.path().join("quick/modes")).unwrap();
    for (path, text) in [
        ("quick/mod.toml", "name = 'Quick'"),
        ("quick/modes/quick.luau", quick),
        ("server.toml", settings),
    ] {
        fs::write(folder.path().join(path), text).unwrap();
    }
    let mut server = Program::start(&format!(
        "treadfall-server --bind 127.0.0.1:0 --name Flag --config {}/server.toml",
        folder.path().display()
    ));
    let address = server
        .wait_for("listening on ")
        .split('"')
        .next()
        .unwrap()
        .to_owned();
    let mut player = Program::start(&format!(
        "treadfall join {address} --headless --name \"A\"\u{1b}"
    ));
    server.wait_for("now playing quick on Desert");
    let log = server.terminate().log;
    assert!(
        log.lines()
            .all(|line| serde_json::from_str::<Value>(line).is_ok())
            && log.contains("cannot host the mode")
            && !log.contains(" left"),
        "{log}"
    );
    assert!(player.finish().log.contains("the server has stopped"));
    let results = fs::read_to_string(folder.path().join("results.jsonl")).unwrap();
    let second: Value = serde_json::from_str(results.lines().nth(1).unwrap()).unwrap();
    assert!(
        second["map"] == "Glacier" && second["players"][0]["name"] == "\"A\"",
        "{second}"
    );
}

#[test]
fn a_wrong_password_and_a_server_with_the_wrong_key_are_refused_with_the_reason() {
    let (server, address) = Program::server("--password tulip");
    let invite = server.wait_for("invite: ");
    let join = |words: &str| Program::start(&format!("treadfall join {words} {VISIT}"));
    join(&invite)
        .finish()
        .assert_failed_with(&["needs a password", "--password"]);
    join(&format!("{invite} --password rose"))
        .finish()
        .assert_failed_with(&["the password is wrong"]);
    assert_plays(join(&format!("{invite} --password tulip")));

    let (impostor, elsewhere) = Program::server("--password other");
    join(&format!(
        "{} --password tulip",
        invite.replace(&address, &elsewhere)
    ))
    .finish()
    .assert_failed_with(&["not the invite's", "impostor"]);
    assert!(
        !impostor.log().contains("refused"),
        "it was sent the password"
    );
    assert_plays(join(&format!(
        "{} --password tulip",
        invite.replace('@', &format!("@{elsewhere},"))
    )));
}

#[test]
fn only_an_authorised_admin_commands_and_a_ban_outlasts_a_new_name_and_a_restart() {
    let [owner, admin, rascal] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let start = || {
        let server = Program::start(&at_home(&owner, "treadfall-server --bind 127.0.0.1:0"));
        (server.wait_for("listening on "), server)
    };
    let (address, server) = start();
    let command = |line: &str| {
        Program::run(&at_home(
            &admin,
            &format!("treadfall-server admin --server {address} {line}"),
        ))
    };
    let key = Program::run(&at_home(&admin, "treadfall-server key")).output;
    command("status").assert_failed_with(&["not authorised", key.trim()]);
    fs::write(
        owner.path().join("server.toml"),
        format!("admins = ['{}']", key.trim()),
    )
    .unwrap();
    server.type_line("reload");
    server.wait_for("read again");

    let mut player = Program::start(&at_home(
        &rascal,
        &format!("treadfall join {address} --headless --name Rascal"),
    ));
    server.wait_for("Rascal joined");
    assert_eq!(
        command("map glacier tankball").output,
        "now playing tankball on Glacier\n"
    );
    command("map desert").assert_failed_with(&["lacks the markers"]);
    command("kcik Rascal").assert_failed_with(&["did you mean `kick`?"]);
    assert!(
        ["mode duel", "bots 2", "say hello"]
            .iter()
            .all(|line| command(line).status == Some(0))
    );
    let status = command("status").output;
    assert!(
        status.contains("duel on Glacier, with 1 of 32 players and 2 bots")
            && status.contains("Rascal"),
        "{status}"
    );
    command("ban rascal");
    player
        .finish()
        .assert_failed_with(&["you have been banned"]);

    drop(server);
    let (address, server) = start();
    let rejoin = || {
        Program::start(&at_home(
            &rascal,
            &format!("treadfall join {address} {VISIT} --name Angel"),
        ))
    };
    rejoin().finish().assert_failed_with(&["you are banned"]);
    server.type_line("unban Rascal");
    server.wait_for("unbanned");
    assert_plays(rejoin());
}
