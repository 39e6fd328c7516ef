//! Takes in what happens on each connection, at no more than the rate that a real client needs.

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use treadfall_shared::allowance::{Allowance, Rate};
use treadfall_shared::link::{ConnectionId, LinkEvent, Packet, Party};
use treadfall_shared::protocol::{Answer, Hello, InputPacket, Opening, Request};
use treadfall_shared::sim::{Tick, ticks};

use super::{Errand, Match};

/// How long a client may take to say what it wants.
pub(super) const PATIENCE: u32 = ticks(10.0);
/// How long a client may take over loading the map, or between pieces of it.
const LOADING: u32 = ticks(90.0);
/// Pieces of the map have a limit of their own.
const MESSAGES: Rate = Rate::new(100, 50);
const DATAGRAMS: Rate = Rate::new(2000, 2);

/// Anyone who is connected.
pub(super) struct Caller {
    pub(super) party: Party,
    pub(super) standing: Standing,
    /// When it is hung up on, unless it is a member by then.
    pub(super) until: Tick,
    messages: Allowance,
    datagrams: Allowance,
}

pub(super) enum Standing {
    Stranger,
    /// It has asked its one question.
    Enquirer,
    /// It is fetching and loading the map.
    Guest(Box<Hello>),
    Member,
}

impl Match {
    /// Takes in what has happened on a connection, at time `now`.
    pub fn handle(&mut self, now: Duration, id: ConnectionId, event: LinkEvent) {
        self.now = now;
        let tick = self.stage().sim.tick();
        let outcome = match event {
            LinkEvent::Opened(party) => {
                self.callers.insert(
                    id,
                    Caller {
                        party,
                        standing: Standing::Stranger,
                        until: tick + PATIENCE,
                        messages: Allowance::default(),
                        datagrams: Allowance::default(),
                    },
                );
                return;
            }
            LinkEvent::Received(Packet::Datagram(bytes)) => self.take_datagram(id, &bytes, tick),
            LinkEvent::Received(Packet::Control(bytes)) => self.take_message(id, &bytes, tick),
            LinkEvent::Received(Packet::Close(_)) => return self.see_out(id),
            LinkEvent::Lost(_) => return self.hold_seats(id, tick),
        };
        if let Err(error) = outcome {
            let address = self
                .callers
                .get(&id)
                .map(|caller| tracing::field::display(caller.party.address));
            tracing::info!(address, "refused a client: {error}");
            self.hang_up(id, &error.to_string());
        }
    }

    /// Answers an admin's command.
    pub fn reply(&mut self, id: ConnectionId, output: Result<String, String>) {
        self.outgoing
            .push((id, Packet::Control(Answer::Output(output).encode())));
    }

    pub(super) fn hang_up(&mut self, id: ConnectionId, reason: &str) {
        self.outgoing.push((id, Packet::Close(reason.into())));
        self.see_out(id);
    }

    pub(super) fn guests(&self) -> impl Iterator<Item = ConnectionId> {
        self.callers
            .iter()
            .filter(|(_, caller)| matches!(caller.standing, Standing::Guest(_)))
            .map(|(&id, _)| id)
    }

    fn take_datagram(&mut self, id: ConnectionId, bytes: &[u8], tick: Tick) -> Result<()> {
        let Some(caller) = self.callers.get_mut(&id) else {
            return Ok(());
        };
        ensure!(
            caller.datagrams.take(DATAGRAMS, self.now),
            "too many packets were sent"
        );
        if let Some(connection) = self.connections.get_mut(&id)
            && let Ok(packet) = InputPacket::decode(bytes)
        {
            connection.receive(self.now, tick, &packet);
        }
        Ok(())
    }

    fn take_message(&mut self, id: ConnectionId, bytes: &[u8], tick: Tick) -> Result<()> {
        let Some(caller) = self.callers.get_mut(&id) else {
            return Ok(());
        };
        let request = match caller.standing {
            Standing::Stranger => return self.open(id, Opening::decode(bytes)?, tick),
            Standing::Enquirer => bail!("a connection asks one question"),
            Standing::Guest(_) | Standing::Member => Request::decode(bytes)?,
        };
        if let Request::Chunk { .. } = request {
            caller.until = tick + LOADING;
        } else {
            ensure!(
                caller.messages.take(MESSAGES, self.now),
                "too many messages were sent"
            );
        }
        match request {
            Request::Chunk { file, offset } => self.courier.request(id, file, offset)?,
            Request::Ready => self.admit(id, tick)?,
            Request::Seats(entrants) => self.ask_for_seats(id, entrants)?,
            _ if !self.connections.contains_key(&id) => {}
            Request::Watch(point) => {
                _ = self
                    .connections
                    .entry(id)
                    .and_modify(|connection| connection.feed.watch_from(point))
            }
            Request::Say { text, is_for_team } => self.chat(id, &text, is_for_team),
            Request::Propose(proposal) => self.propose(id, proposal),
            Request::Vote(is_aye) => self.vote(id, is_aye),
        }
        Ok(())
    }

    fn open(&mut self, id: ConnectionId, opening: Opening, tick: Tick) -> Result<()> {
        let party = self.callers[&id].party;
        let (standing, patience) = match opening {
            Opening::Join(hello) => {
                self.greet(id, party, &hello)?;
                (Standing::Guest(hello), LOADING)
            }
            Opening::Ask => {
                self.outgoing
                    .push((id, Packet::Control(Answer::Card(self.card()).encode())));
                (Standing::Enquirer, PATIENCE)
            }
            Opening::Admin(line) => {
                let key = party.key;
                ensure!(
                    self.policy.admins.contains(&key),
                    "your key is not authorised; add \"{key}\" to `admins` in the server's server.toml"
                );
                tracing::info!(%key, command = treadfall_shared::text::plain(&line, 300), "an admin's command");
                self.errands.push(Errand::Command(id, line));
                (Standing::Enquirer, LOADING)
            }
            Opening::Register(..) | Opening::List | Opening::Meet(..) => {
                bail!("this is a game server, and not a directory")
            }
        };
        self.callers
            .entry(id)
            .and_modify(|caller| (caller.standing, caller.until) = (standing, tick + patience));
        Ok(())
    }
}
