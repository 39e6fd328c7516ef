//! What a test can do to the players of a game, and ask about them. A client stands for its first seat.

use std::cell::RefMut;

use glam::Vec3;
use treadfall::app::Autopilot;
use treadfall::session::{Happening, World};
use treadfall_server::{Stage, TankOrder};
use treadfall_shared::arena::Start;
use treadfall_shared::sim::{Controls, PlayerId, Tank, ballistics};

use super::{Driver, Game, seconds};

impl Game {
    pub fn stage(&self) -> RefMut<'_, Stage> {
        self.server.stage()
    }

    pub fn seen_by(&self, client: usize) -> &World {
        self.clients[client]
            .session
            .world()
            .expect("the client is in the match")
    }

    pub fn player(&self, client: usize) -> PlayerId {
        self.seen_by(client).seats()[0]
    }

    /// The client's tank as the server has it.
    pub fn tank(&self, client: usize) -> Option<Tank> {
        self.stage().tank(self.player(client)).unwrap()
    }

    /// `client`'s score on `watcher`'s screen.
    pub fn score_seen_by(&self, watcher: usize, client: usize) -> i32 {
        self.seen_by(watcher).players()[&self.player(client)].score
    }

    pub fn count_seen_by(&self, client: usize, is_wanted: impl Fn(&Happening) -> bool) -> usize {
        self.clients[client]
            .seen
            .iter()
            .filter(|happening| is_wanted(happening))
            .count()
    }

    /// Whether `client` has been shown a banner with these words in it.
    pub fn was_told(&self, client: usize, words: &str) -> bool {
        let has_words = |happening: &Happening| matches!(happening, Happening::Banner(_, banner) if banner.title.contains(words) || banner.detail.contains(words));
        self.count_seen_by(client, has_words) > 0
    }

    pub fn hold(&mut self, client: usize, controls: Controls) {
        self.clients[client].driver = Driver::Holds(controls);
    }

    pub fn autopilots(&mut self) {
        for client in &mut self.clients {
            client.driver = Driver::Autopilot(Box::new(Autopilot::new(self.rng.u64(..))));
        }
    }

    /// Drops a fresh tank for `player` at `[x, z]`, facing the centre.
    pub fn place(&self, player: PlayerId, [x, z]: [f32; 2]) {
        let position = self
            .stage()
            .sim
            .setting()
            .arena
            .ground(Vec3::new(x, 0.0, z));
        let order = TankOrder {
            start: Some(Start::facing(position, Vec3::ZERO)),
            ..TankOrder::default()
        };
        self.stage().spawn_tank(player, &order).unwrap();
    }

    /// Places each client's tank, and waits for them to land.
    pub fn line_up(&mut self, spots: &[[f32; 2]]) {
        for (client, &spot) in spots.iter().enumerate() {
            self.place(self.player(client), spot);
        }
        self.run(seconds(2.5));
    }

    /// Changes a tank on the server, behind the rules' back.
    pub fn alter(&self, player: PlayerId, change: impl FnOnce(&mut Tank)) {
        let mut tank = self
            .stage()
            .tank(player)
            .unwrap()
            .expect("the player has a tank");
        change(&mut tank);
        self.stage().sim.put_tank(tank);
    }

    /// Swings `client`'s turret onto `target`, and fires once.
    pub fn shoot_at(&mut self, client: usize, target: Vec3) {
        let (tank, setting) = (
            self.tank(client).unwrap(),
            self.stage().sim.setting().clone(),
        );
        let (def, weapon) = (
            setting.definitions.tank(tank.status.kind),
            setting.definitions.weapon(tank.status.kind),
        );
        let aim = Some(ballistics::solve(tank.hinge(def), target, weapon).0);
        for (fire, time) in [(false, 1.3), (true, 0.05), (false, 0.0)] {
            self.hold(
                client,
                Controls {
                    aim,
                    fire,
                    ..Controls::default()
                },
            );
            self.run(seconds(time));
        }
    }

    /// Has `killer` destroy `victim`, with a real missile, in the middle of a flat arena.
    pub fn kill(&mut self, victim: usize, killer: usize) {
        self.place(self.player(killer), [0.0, -15.0]);
        self.place(self.player(victim), [0.0, 15.0]);
        self.run(seconds(2.5));
        self.alter(self.player(victim), |tank| tank.status.health = 1);
        self.shoot_at(killer, self.tank(victim).unwrap().motion.position);
        self.run_until(seconds(2.0), |game| game.tank(victim).is_none());
        self.run(seconds(0.1) + self.link.round_trip * 3);
    }
}
