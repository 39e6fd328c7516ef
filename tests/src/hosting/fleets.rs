//! What a server tells the machines that look after it.

use std::net::TcpListener;

use super::{VISIT, assert_plays};
use crate::harness::{Program, seconds};

#[test]
fn metrics_and_health_are_served_and_an_empty_server_runs_no_ticks() {
    let (server, address) = Program::server("--metrics 127.0.0.1:0 --fill 4");
    let url = server.wait_for("metrics at ");
    let get = |url: &str| {
        attohttpc::get(url)
            .proxy_settings(attohttpc::ProxySettings::builder().build())
            .send()
            .unwrap()
            .text()
            .unwrap()
    };
    server.wait_for("invite: ");
    assert_eq!(get(&url.replace("metrics", "health")), "ok\n");
    assert!(get(&url).contains("\ntreadfall_ticks_total 0\n"));
    let player = Program::start(&format!("treadfall join {address} --headless"));
    player.wait_for("match started");
    assert!((0..500).any(|_| {
        std::thread::sleep(seconds(0.02));
        ["\ntreadfall_players 1\n", "\ntreadfall_bots 3\n"]
            .iter()
            .all(|line| get(&url).contains(line))
    }));
}

#[test]
fn a_sidecar_that_starts_late_hears_ready_then_health_then_shutdown() {
    let port = TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap()
        .port();
    let mut server = Program::start(&format!(
        "env AGONES_SDK_HTTP_PORT={port} treadfall-server --bind 127.0.0.1:0 --agones"
    ));
    server.wait_for("does not answer");
    let sidecar = tiny_http::Server::http(("127.0.0.1", port)).unwrap();
    let listening =
        std::thread::spawn(move || {
            let mut calls = Vec::new();
            while calls.last().is_none_or(|call| call != "POST /shutdown {}") {
                let mut request = sidecar.recv_timeout(seconds(60.0)).unwrap().unwrap();
                let mut body = String::new();
                request.as_reader().read_to_string(&mut body).unwrap();
                calls.push(format!("{} {} {body}", request.method(), request.url()));
                request
                    .respond(
                        tiny_http::Response::from_string("{}")
                            .with_status_code(if calls.len() == 1 { 503 } else { 200 }),
                    )
                    .unwrap();
            }
            calls
        });
    server.wait_for("it is ready");
    assert_plays(Program::start(&format!(
        "treadfall join {} {VISIT}",
        server.wait_for("listening on ")
    )));
    std::thread::sleep(seconds(3.0));
    assert_eq!(server.terminate().status, Some(0));
    let calls = listening.join().unwrap();
    assert_eq!(
        calls[..3],
        ["POST /ready {}", "POST /ready {}", "POST /health {}"]
    );
}
