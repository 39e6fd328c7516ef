//! A server's default settings, tried only between network namespaces that the test makes.

use crate::harness::Host;

/// A server's host with two addresses, wired to a client's host.
fn network() -> (Host, Host) {
    let server = Host::isolated();
    let client = Host::isolated();
    server.ip(&format!(
        "link add wire type veth peer name wire netns {}",
        client.id()
    ));
    for (host, numbers) in [(&server, &[1, 2][..]), (&client, &[9])] {
        for number in numbers {
            host.ip(&format!("address add 10.77.0.{number}/24 dev wire"));
        }
        host.ip("link set wire up mtu 1280");
    }
    (server, client)
}

#[test]
#[ignore = "needs root and iproute2, for network namespaces"]
fn a_server_with_no_arguments_answers_on_every_address_at_the_usual_port() {
    let (host, guest) = network();
    let server = host.start("treadfall-server");
    assert!(server.wait_for("listening on ").ends_with(":27876"));
    for (from, address) in [
        (&guest, "10.77.0.1"),
        (&guest, "10.77.0.2"),
        (&host, "localhost"),
        (&host, "::1"),
    ] {
        let report = from
            .start(&format!(
                "treadfall join {address} --headless --seconds 1 --json"
            ))
            .finish()
            .json();
        assert!(
            report["snapshots"].as_u64().unwrap() > 5,
            "{address}: {report}"
        );
    }
    host.start("treadfall-server")
        .finish()
        .assert_failed_with(&["UDP port 27876 is in use"]);
}

#[test]
#[ignore = "needs root and iproute2, for network namespaces"]
fn a_restarted_server_is_recognised_and_an_impostor_is_refused() {
    let (host, guest) = network();
    let [player, owner, impostor] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let visit = |home: &tempfile::TempDir| {
        let at_home = |home: &tempfile::TempDir, line| {
            format!("env TREADFALL_HOME={} {line}", home.path().display())
        };
        let server = host.start(&at_home(home, "treadfall-server"));
        server.wait_for("listening on");
        guest
            .start(&at_home(
                &player,
                "treadfall join 10.77.0.1 --headless --seconds 0.2",
            ))
            .finish()
    };
    assert_eq!([visit(&owner).status, visit(&owner).status], [Some(0); 2]);
    visit(&impostor).assert_failed_with(&["different key", "known-servers.toml"]);
}

#[test]
#[ignore = "needs root and iproute2, for network namespaces"]
fn localhost_works_whichever_family_it_has_first_and_whichever_the_server_is_on() {
    let host = Host::isolated();
    let folder = tempfile::tempdir().unwrap();
    let hosts = folder.path().join("hosts");
    let script = folder.path().join("script");
    std::fs::write(
        &script,
        format!("mount --bind {} /etc/hosts && exec \"$@\"", hosts.display()),
    )
    .unwrap();
    for bind in ["127.0.0.1", "[::1]"] {
        let server = host.start(&format!("treadfall-server --bind {bind}:27876"));
        server.wait_for("listening on");
        for order in [
            "::1 localhost\n127.0.0.1 localhost\n",
            "127.0.0.1 localhost\n::1 localhost\n",
        ] {
            std::fs::write(&hosts, order).unwrap();
            host.run(&format!(
                "unshare --mount sh {} treadfall join localhost --headless --seconds 0.1",
                script.display()
            ));
        }
    }
}
