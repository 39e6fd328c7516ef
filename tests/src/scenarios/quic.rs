//! Matches in real time over real QUIC, on loopback.

use std::net::SocketAddr;
use std::sync::mpsc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use treadfall::app::Remote;
use treadfall::session::Report;
use treadfall_server::{Setup, host};
use treadfall_shared::home::Home;
use treadfall_shared::link::Address;
use treadfall_shared::sim::{Controls, Sight, Tank, wrap};

use crate::harness::{Conditions, Relay, Scenario, seconds};

fn serve(setup: Setup, length: Duration) -> (SocketAddr, JoinHandle<host::Summary>) {
    let (tell, told) = mpsc::channel();
    let thread = thread::spawn(move || {
        let folder = tempfile::tempdir().unwrap();
        let config = host::Config {
            bind: "127.0.0.1:0".parse().ok(),
            ..Default::default()
        };
        let server = host::Dedicated::listen(setup, config, None, Home::at(folder.path())).unwrap();
        tell.send(server.address()).unwrap();
        server.run(Some(length), drop)
    });
    (told.recv().unwrap(), thread)
}

/// Plays until the server stops.
fn play(server: SocketAddr, mut pilot: impl FnMut(usize, &Tank, &Sight) -> Controls) -> Remote {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    let remote = Remote::new(treadfall::app::hello(1, None, None), &home).unwrap();
    let address = Address::resolve(&server.to_string()).unwrap();
    remote
        .run(&address, &home, Some(seconds(20.0)), &mut pilot)
        .unwrap();
    remote
}

/// Charges the other tank, backs off, and charges again. Returns the number of collisions.
fn ram(server: SocketAddr) -> (usize, Report) {
    let (mut collisions, mut backing) = (0, 0);
    let remote = play(server, |_, me, sight| {
        let Some(other) = sight.tanks.iter().find(|tank| tank.id != me.id) else {
            return Controls::default();
        };
        let offset = other.motion.position - me.motion.position;
        if backing == 0 && offset.length() < 4.7 {
            (collisions, backing) = (collisions + 1, 100);
        }
        backing = 0.max(backing - 1);
        let steer = -2.0 * wrap(offset.x.atan2(offset.z) - me.motion.heading());
        Controls {
            throttle: if backing > 0 { -1.0 } else { 1.0 },
            steer,
            ..Controls::default()
        }
    });
    let report = remote.lock().0.report();
    (collisions, report)
}

#[test]
fn two_tanks_ram_each_other_through_a_bad_link() {
    let setup = Scenario::new("duel").flat().set("radius", "45").setup;
    let (address, server) = serve(setup, seconds(16.0));
    let relay = Relay::to(address, Conditions::BAD);
    let rams = [relay.address; 2].map(|address| thread::spawn(move || ram(address)));
    for (collisions, report) in rams.map(|thread| thread.join().unwrap()) {
        println!("{collisions} collisions, {report:?}");
        assert!(
            collisions >= 2 && report.distance_m > 25.0,
            "{collisions} collisions, {report:?}"
        );
        assert!(
            report.rtt_ms > 180.0 && report.own_error_m.samples > 100,
            "{report:?}"
        );
    }
    assert_eq!(server.join().unwrap().report.tanks, 2);
}

#[test]
fn a_client_whose_link_dies_reconnects_by_itself_to_the_same_seat() {
    let (address, server) = serve(Scenario::new("deathmatch").setup, seconds(16.0));
    let relay = Relay::to(address, Conditions::default());
    let address = relay.address;
    let (tell, told) = mpsc::channel();
    let client = thread::spawn(move || {
        play(address, |_, me, _| {
            tell.send(me.status.player).unwrap();
            Controls::default()
        })
    });
    let seat = told.recv().unwrap();
    relay.set_loss(1.0);
    thread::sleep(seconds(8.0));
    told.try_iter().for_each(drop);
    relay.set_loss(0.0);

    let remote = client.join().unwrap();
    let seats: Vec<_> = told.try_iter().collect();
    assert!(seats.len() > 60 && seats.iter().all(|&player| player == seat));
    assert_eq!(remote.lock().0.world().unwrap().players().len(), 1);
    assert_eq!(server.join().unwrap().report.tanks, 1);
}
