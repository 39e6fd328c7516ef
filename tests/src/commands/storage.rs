//! Programs that are killed as they write, or whose disk is full or read-only. Nothing stored is lost, and the next
//! start works.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::harness::{Desktop, Host, Level, Outcome, Program};

const SERVER: &str = "10.9.0.1";
const BANNED: &str = "00000000000000000000000000000001";
const KEPT: [(&str, &str); 3] = [
    ("settings.toml", "[volume]\nmaster = 35\n"),
    (
        "bans.toml",
        "[banned]\n00000000000000000000000000000001 = 'Rascal'\n",
    ),
    (
        "known-servers.toml",
        "[servers]\n'tanks:1' = '00000000000000000000000000000002'\n",
    ),
];

/// A server with a map to download, and a home that has something of everything but keys and caches.
struct Site {
    host: Host,
    home: TempDir,
    map: TempDir,
    _server: Program,
}

impl Site {
    fn new() -> Self {
        let host = Host::isolated();
        let home = tempfile::tempdir().unwrap();
        let map = tempfile::tempdir().unwrap();
        host.ip(&format!("address add {SERVER}/32 dev lo"));
        fs::write(map.path().join("a.glb"), Level::landscape(40, 60.0).glb()).unwrap();
        let server = host.start(&format!(
            "treadfall-server --no-lan --map {}",
            map.path().display()
        ));
        server.wait_for("listening on");
        for (name, text) in KEPT {
            fs::write(home.path().join(name), text).unwrap();
        }
        Self {
            host,
            home,
            map,
            _server: server,
        }
    }

    fn start(&self, before: &str, line: &str) -> Program {
        let home = self.home.path().display();
        self.host.start(&format!(
            "{before} env TREADFALL_HOME={home} MESA_SHADER_CACHE_DISABLE=true {line}"
        ))
    }

    fn serve(&self, before: &str) -> Outcome {
        let mut server = self.start(before, "treadfall-server --bind 127.0.0.1:0 --seconds 1.5");
        server.type_line("ban 00000000000000000000000000000003\nstatus");
        server.finish()
    }

    fn join(&self, before: &str) -> Outcome {
        self.start(
            before,
            &format!("treadfall join {SERVER} --headless --seconds 0.3"),
        )
        .finish()
    }

    fn bake(&self, before: &str) -> Outcome {
        self.start(
            before,
            &format!("treadfall bake {}", self.map.path().display()),
        )
        .finish()
    }

    /// A window adds the server to the recent ones in the settings.
    fn play(&self, desktop: &Desktop, before: &str) -> Outcome {
        let line = format!(
            "DISPLAY={} treadfall join {SERVER} --quality low --seconds 3",
            desktop.display
        );
        self.start(before, &line).finish()
    }

    fn stored(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let files = fs::read_dir(self.home.path())
            .unwrap()
            .map(|entry| entry.unwrap().path());
        let toml = files.filter(|path| path.extension().is_some_and(|ending| ending == "toml"));
        toml.map(|path| (path.clone(), fs::read(path).unwrap()))
            .collect()
    }

    /// Kills `run` at each such system call in turn, until there are none left.
    fn kill_at_each(&self, call: &str, run: impl Fn(&str) -> Outcome) -> usize {
        let killer = |count| {
            format!(
                "strace --follow-forks --output=/dev/null --trace={call} --inject={call}:signal=KILL:when={count}"
            )
        };
        let is_killed = |&count: &usize| {
            let before = self.stored();
            let outcome = run(&killer(count));
            assert!(matches!(outcome.status, None | Some(0)), "{}", outcome.log);
            assert!(before.keys().all(|path| path.exists()));
            outcome.status.is_none()
        };
        (1..).take_while(is_killed).count()
    }

    fn assert_nothing_is_lost(&self) {
        let read = |name| fs::read_to_string(self.home.path().join(name)).unwrap();
        assert!(
            read("settings.toml").contains("master = 35")
                && read("known-servers.toml").contains("tanks:1")
        );
        let status = self.serve("").log;
        assert!(
            status.contains(BANNED) && !status.contains("failed"),
            "{status}"
        );
        for outcome in [self.join(""), self.bake("")] {
            assert!(
                outcome.status == Some(0) && !outcome.log.contains("WARN"),
                "{}",
                outcome.log
            );
        }
    }
}

#[test]
#[ignore = "needs root, strace and Xvfb"]
fn a_kill_in_the_middle_of_any_write_loses_nothing() {
    let desktop = Desktop::start();
    // Each file is synced once it is written and then renamed, and each piece of a download starts with a seek.
    for call in ["fsync", "/^rename"] {
        let site = Site::new();
        let kills = [
            site.kill_at_each(call, |killer| site.serve(killer)),
            site.kill_at_each(call, |killer| site.join(killer)),
            site.kill_at_each(call, |killer| site.bake(killer)),
            site.kill_at_each(call, |killer| site.play(&desktop, killer)),
        ];
        assert!(!kills.contains(&0), "{call}: {kills:?}");
        site.assert_nothing_is_lost();
    }
    let site = Site::new();
    assert!(site.kill_at_each("lseek", |killer| site.join(killer)) >= 2);
    site.assert_nothing_is_lost();
}

#[test]
#[ignore = "needs root and Xvfb"]
fn a_full_disk_or_a_read_only_home_is_reported_and_the_game_goes_on() {
    let desktop = Desktop::start();
    for (mishap, cause) in [
        ("cat /dev/zero >filler || true", "No space left"),
        ("mount -o remount,ro .", "Read-only"),
    ] {
        let site = Site::new();
        let scripts = tempfile::tempdir().unwrap();
        let before = on_a_small_disk(site.home.path(), mishap, scripts.path());
        let stored = site.stored();
        for outcome in [
            site.serve(&before),
            site.join(&before),
            site.bake(&before),
            site.play(&desktop, &before),
        ] {
            assert!(
                outcome.status == Some(0) && outcome.log.contains(cause),
                "{}",
                outcome.log
            );
        }
        assert_eq!(site.stored(), stored);
        site.assert_nothing_is_lost();
    }
}

/// Words that run a command with `home` moved to a small disk that has had a `mishap`, and then move it back.
fn on_a_small_disk(home: &Path, mishap: &str, scripts: &Path) -> String {
    let script = scripts.join("small-disk");
    let text = format!(
        "set -e; cd {home}; cp -a . {copy}; mount -t tmpfs -o size=64k none {home}; cd {home}; cp -a {copy}/. .
        ({mishap}) 2>/dev/null; \"$@\"; cp -a . {copy}/after; cd /; umount {home}
        rm -rf {home}/*; cp -a {copy}/after/. {home}; rm -rf {copy}",
        home = home.display(),
        copy = scripts.join("copy").display(),
    );
    fs::write(&script, text).unwrap();
    format!("unshare --mount sh {}", script.display())
}

#[test]
fn servers_that_share_a_home_lose_none_of_each_others_bans() {
    let home = tempfile::tempdir().unwrap();
    let line = format!(
        "env TREADFALL_HOME={} treadfall-server --bind 127.0.0.1:0",
        home.path().display()
    );
    let servers = [(); 3].map(|()| Program::start(&line));
    for server in &servers {
        server.wait_for("listening on");
    }
    for key in 0..36 {
        servers[key % 3].type_line(&format!("ban {key:032}"));
    }
    for (number, server) in servers.iter().enumerate() {
        server.wait_for(&format!("{:032}", 33 + number));
    }
    let bans = fs::read_to_string(home.path().join("bans.toml")).unwrap();
    assert!(
        (0..36).all(|key| bans.contains(&format!("{key:032}"))),
        "{bans}"
    );
}
