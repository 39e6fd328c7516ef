//! A load test: many real connections from one thread, which drive and fire but predict nothing.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use glam::Vec3;
use serde::Serialize;
use treadfall_shared::content::WeaponDef;
use treadfall_shared::link::{
    Address, ConnectionId, Identity, LinkEvent, Network, Packet, new_secret,
};
use treadfall_shared::protocol::{Hello, Notice, PLAYER_LEFT, Record, Request, Update};
use treadfall_shared::sim::{Controls, PlayerId, TICK, TankId, ballistics, ticks, wrap};

use crate::session::Channel;

const JOIN_TIMEOUT: Duration = Duration::from_secs(9);
/// Clients that dial in each tick. A crowd arrives over a second or two, as people would.
const ARRIVALS: usize = 2;
/// About how far from its quarry a drone circles, in metres.
const CIRCLE: f32 = 25.0;

#[derive(Debug, Serialize)]
pub struct SwarmReport {
    pub connected: usize,
    pub dropped: usize,
    pub min_snapshots_per_s: f64,
}

/// Connects `clients` to `server`, then plays for `length`.
pub fn swarm(server: &Address, clients: usize, length: Duration) -> Result<SwarmReport> {
    let mut swarm = Swarm {
        network: Network::new(&Identity::generate()?)?,
        drones: BTreeMap::new(),
        started: Instant::now(),
    };
    let mut candidates = server.candidates.iter().cycle();
    let mut address = *candidates
        .next()
        .with_context(|| format!("cannot find {}", server.name))?;
    while swarm.started.elapsed() < JOIN_TIMEOUT && !swarm.has_settled(clients) {
        // Until one is in, the name's addresses take turns.
        if swarm.connected() == 0 && swarm.drones.values().all(Drone::has_waited) {
            swarm.drones.clear();
            address = candidates.next().copied().unwrap_or(address);
        }
        let wanted = if swarm.connected() == 0 { 1 } else { clients };
        for number in (swarm.drones.len()..wanted).take(ARRIVALS) {
            swarm
                .drones
                .insert(swarm.network.dial(address)?, Drone::new(number)?);
        }
        swarm.run(TICK);
    }
    let refusal = swarm.drones.values().find_map(|drone| drone.ended.clone());
    ensure!(
        swarm.connected() > 0,
        "cannot join {}: {}",
        server.name,
        refusal.unwrap_or("no answer".into())
    );
    refusal_warning(&swarm);

    let snapshots = |drone: &Drone| drone.channel.traffic().snapshots;
    let before: Vec<_> = swarm.drones.values().map(snapshots).collect();
    let began = Instant::now();
    swarm.run(length);
    let members = || {
        swarm
            .drones
            .values()
            .zip(&before)
            .filter(|(drone, _)| drone.player.is_some())
    };
    let fewest = members()
        .map(|(drone, before)| snapshots(drone) - before)
        .min()
        .unwrap_or(0);
    let report = SwarmReport {
        connected: swarm.connected(),
        dropped: members().filter(|(drone, _)| drone.ended.is_some()).count(),
        min_snapshots_per_s: fewest as f64 / began.elapsed().as_secs_f64(),
    };
    swarm.network.shut_down(PLAYER_LEFT);
    Ok(report)
}

fn refusal_warning(swarm: &Swarm) {
    if let Some(reason) = swarm.drones.values().find_map(|drone| drone.ended.as_ref()) {
        tracing::warn!("only {} clients are in: {reason}", swarm.connected());
    }
}

struct Swarm {
    network: Network,
    drones: BTreeMap<ConnectionId, Drone>,
    started: Instant,
}

impl Swarm {
    fn connected(&self) -> usize {
        self.drones
            .values()
            .filter(|drone| drone.player.is_some())
            .count()
    }

    /// Whether every client is in, or has been turned away.
    fn has_settled(&self, clients: usize) -> bool {
        let is_all_here =
            self.drones.len() == clients || (self.connected() == 0 && !self.drones.is_empty());
        is_all_here
            && self
                .drones
                .values()
                .all(|drone| drone.player.is_some() || drone.ended.is_some())
    }

    fn run(&mut self, length: Duration) {
        let end = Instant::now() + length;
        while Instant::now() < end {
            for (&id, drone) in &mut self.drones {
                drone.advance(self.started.elapsed());
                for packet in drone.channel.outgoing() {
                    self.network.send(id, packet);
                }
            }
            self.network
                .wait_until(end.min(Instant::now() + TICK / 4), |id, event| {
                    self.drones
                        .entry(id)
                        .and_modify(|drone| drone.handle(self.started.elapsed(), event));
                });
        }
    }
}

struct Drone {
    channel: Channel,
    dialled: Instant,
    player: Option<PlayerId>,
    weapon: Option<WeaponDef>,
    ended: Option<String>,
    rng: Rng,
    tank: Option<TankId>,
    position: Vec3,
    heading: f32,
    /// The tank that it is after, and where that was last reported.
    quarry: Option<Update>,
}

impl Drone {
    fn new(number: usize) -> Result<Self> {
        let hello = Hello {
            secret: new_secret()?,
            ..super::hello(1, Some(&format!("Swarm {}", number + 1)), None)
        };
        let channel = Channel::new(hello);
        let rng = Rng::with_seed(number as u64);
        Ok(Self {
            channel,
            dialled: Instant::now(),
            player: None,
            weapon: None,
            ended: None,
            rng,
            tank: None,
            position: Vec3::ZERO,
            heading: 0.0,
            quarry: None,
        })
    }

    fn has_waited(&self) -> bool {
        self.dialled.elapsed() > JOIN_TIMEOUT / 4
    }

    fn handle(&mut self, now: Duration, event: LinkEvent) {
        match event {
            LinkEvent::Opened(_) => self.channel.open(),
            LinkEvent::Received(Packet::Control(bytes)) => match Notice::decode(&bytes) {
                // It predicts nothing, so it needs no map.
                Ok(Notice::Arena(plan)) if plan.check().is_ok() => {
                    self.weapon = Some(
                        plan.definitions
                            .weapon(plan.definitions.weapon_named("missile").unwrap_or_default())
                            .clone(),
                    );
                    self.channel.request(&Request::Ready);
                }
                Ok(Notice::Welcome(welcome)) => self.player = welcome.seats[0],
                _ => {}
            },
            LinkEvent::Received(Packet::Datagram(bytes)) if self.player.is_some() => {
                let records = self
                    .channel
                    .receive(now, &bytes)
                    .unwrap_or_default()
                    .records;
                for record in records.iter() {
                    self.read(record);
                }
            }
            LinkEvent::Received(Packet::Datagram(_)) => {}
            LinkEvent::Received(Packet::Close(reason)) | LinkEvent::Lost(reason) => {
                self.ended = Some(reason)
            }
        }
    }

    fn read(&mut self, record: &Record) {
        match *record {
            Record::Status(id, status) if Some(status.player) == self.player => {
                self.tank = Some(id)
            }
            Record::Update(update) if Some(update.id) == self.tank => {
                self.position = update.motion.position;
                self.heading = update.motion.heading();
            }
            Record::Update(update) => {
                let distance = |tank: &Update| tank.motion.position.distance_squared(self.position);
                if self
                    .quarry
                    .is_none_or(|old| old.id == update.id || distance(&update) < distance(&old))
                {
                    self.quarry = Some(update);
                }
            }
            Record::TankGone { id, .. } => _ = self.quarry.take_if(|quarry| quarry.id == id),
            _ => {}
        }
    }

    /// Circles its quarry at full throttle, and fires at it about once a second when it is near.
    fn advance(&mut self, now: Duration) {
        let Some(weapon) = self
            .weapon
            .as_ref()
            .filter(|_| self.player.is_some() && self.ended.is_none())
        else {
            return;
        };
        for _ in self.channel.due(now) {
            let quarry = self.quarry.unwrap_or_default().motion;
            let offset = quarry.position - self.position;
            let course = offset.x.atan2(offset.z) + (CIRCLE / offset.length()).min(2.0);
            let steer = -2.0 * wrap(course - self.heading);
            let hinge = self.position + Vec3::Y;
            let meeting =
                ballistics::lead(hinge, quarry.position, quarry.velocity.with_y(0.0), weapon);
            let aim = Some(ballistics::solve(hinge, meeting, weapon).0);
            let mut inputs = self.channel.latest();
            inputs[0] = inputs[0].steered(Controls {
                throttle: 1.0,
                steer,
                aim,
                fire: false,
            });
            if offset.length() < 2.0 * CIRCLE && self.rng.u32(..ticks(1.0)) == 0 {
                inputs[0] = inputs[0].pulled();
            }
            self.channel.record(inputs);
        }
        self.channel.flush(now);
    }
}
