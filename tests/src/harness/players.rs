//! What a test can do to the players of a game, and ask about them. A client stands for its first seat.

use std::cell::RefMut;

use glam::Vec3;
use treadfall::app::Autopilot;
use treadfall::session::{Happening, World};
use treadfall_server::{Stage, TankOrder};
use treadfall_shared::arena::Start;
use treadfall_shared::protocol::Shape;
use treadfall_shared::sim::{Controls, PlayerId, Tank, Team, ballistics};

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
        self.seen_by(client).seats()[0].unwrap()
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

    /// Whether one of the elements on `client`'s screen has these words in it.
    pub fn shows(&self, client: usize, words: &str) -> bool {
        let mut elements = self
            .seen_by(client)
            .elements()
            .filter(|element| element.only.is_none_or(|only| only == self.player(client)));
        elements.any(|element| format!("{:?}", element.shape).contains(words))
    }

    /// Red's score and blue's, on `client`'s screen.
    pub fn team_scores(&self, client: usize) -> Vec<i32> {
        let scores = self.seen_by(client).elements().filter_map(|element| {
            if let Shape::TeamScores(scores) = &element.shape {
                Some(scores)
            } else {
                None
            }
        });
        scores.flatten().map(|&(_, score)| score).collect()
    }

    /// The first client on a team.
    pub fn member(&self, team: Team) -> usize {
        (0..self.clients.len())
            .find(|&client| self.seen_by(client).players()[&self.player(client)].team == Some(team))
            .unwrap()
    }

    /// Moves a tank to `[x, z]` at once, as it is.
    pub fn teleport(&mut self, client: usize, [x, z]: [f32; 2]) {
        self.alter(self.player(client), |tank| {
            (tank.motion.position, tank.motion.velocity) = (Vec3::new(x, 0.8, z), Vec3::ZERO)
        });
        self.run(seconds(0.7));
    }

    /// Sends the first prop of this kind from a place, at a velocity.
    pub fn throw(&self, kind: &str, from: Vec3, velocity: Vec3) {
        let mut stage = self.stage();
        let kind = stage.sim.setting().definitions.prop_named(kind).unwrap();
        let mut prop = stage
            .sim
            .props()
            .into_iter()
            .find(|prop| prop.kind == kind)
            .unwrap();
        prop.motion.position = from;
        prop.motion.velocity = velocity;
        stage.sim.put_prop(prop);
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
        let tank = self.tank(client).unwrap();
        let setting = self.stage().sim.setting().clone();
        let def = setting.definitions.tank(tank.status.kind);
        let weapon = setting.definitions.weapon(tank.status.weapon);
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
