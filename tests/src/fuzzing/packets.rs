//! Packets, in both directions.

use std::sync::LazyLock;

use bytes::Bytes;
use glam::{UVec2, Vec3};
use treadfall::app::{Autopilot, Presenter, hello};
use treadfall::session::Session;
use treadfall::ui::Notes;
use treadfall_server::{Match, Setup};
use treadfall_shared::link::{ConnectionId, LinkEvent, Packet, Party};
use treadfall_shared::protocol::{
    Answer, Card, InputPacket, Notice, Opening, Proposal, Request, Snapshot,
};
use treadfall_shared::sim::{PlayerId, TICK};

use super::{Target, YARD, definitions, parts};

/// The ticks that a match goes on for, after the last packet.
const AFTERMATH: usize = 4;

/// All that went to the server and all that came back, in the first moments of some matches.
static RECORDINGS: LazyLock<[[Vec<Packet>; 2]; 3]> =
    LazyLock::new(|| ["deathmatch", "capture-the-flag", "duel"].map(record));

pub(super) const MESSAGES: Target = Target {
    name: "messages",
    seeds: || {
        let key = Party::LOCAL.key;
        let address = Party::LOCAL.address;
        let rare = [
            Opening::Register(1, Some(Card::default())).encode(),
            Opening::Meet(key, 1).encode(),
            Answer::Servers(vec![(key, address, Card::default())]).encode(),
        ];
        let usual = RECORDINGS[1].iter().flatten().map(|packet| named(packet).1);
        usual.chain(rare).map(Vec::from).collect()
    },
    feed: |input| {
        let accepted = [
            Opening::decode(input).is_ok(),
            Answer::decode(input).is_ok(),
            Request::decode(input).is_ok(),
            Notice::decode(input).is_ok(),
            InputPacket::decode(input).is_ok(),
            Snapshot::decode(input).is_ok(),
        ];
        accepted.contains(&true)
    },
};

pub(super) const TO_SERVER: Target = Target {
    name: "to-server",
    seeds: || {
        let requests = [
            Request::Chunk {
                file: YARD.content.map.listing.files[0].hash,
                offset: 0,
            },
            Request::Watch(Vec3::ONE),
            Request::Say {
                text: "hello".into(),
                is_for_team: true,
            },
            Request::Propose(Proposal::Kick(PlayerId::default())),
            Request::Propose(Proposal::Map("desert".into())),
            Request::Vote(true),
            Request::Seats(hello(0, None, None).entrants.into()),
            Request::Seats(hello(3, Some("Ada"), Some("light".into())).entrants.into()),
        ];
        let with = |request: Request| {
            let mut packets = RECORDINGS[0][0].clone();
            packets.insert(3, Packet::Control(request.encode()));
            parts::join(packets.iter().map(named))
        };
        requests.map(with).into()
    },
    feed: |input| {
        let mut game = Match::new(YARD.clone()).unwrap();
        game.handle(TICK, ConnectionId(0), LinkEvent::Opened(Party::LOCAL));
        for (tick, packet) in (1..).zip(packets(input)) {
            if let Some(packet) = packet {
                game.handle(TICK * tick, ConnectionId(0), LinkEvent::Received(packet));
            }
            game.tick(TICK * tick);
        }
        assert_eq!(game.failure(), None);
        !game.visitors().is_empty()
    },
};

pub(super) const TO_CLIENT: Target = Target {
    name: "to-client",
    seeds: || {
        RECORDINGS
            .iter()
            .map(|[_, down]| parts::join(down.iter().map(named)))
            .collect()
    },
    feed: |input| {
        thread_local!(static PRESENTER: std::cell::RefCell<Presenter> = Default::default());
        PRESENTER.with_borrow_mut(|presenter| show(input, presenter))
    },
};

fn show(input: &[u8], presenter: &mut Presenter) -> bool {
    let mut session = open_session();
    let mut pilot = Autopilot::new(1);
    presenter.forget_the_match();
    for (tick, packet) in (1..).zip(packets(input)) {
        let taken = packet.map_or(Ok(()), |packet| session.receive(TICK * tick, packet));
        if taken.and_then(|()| session.load()).is_err() {
            return false;
        }
        session.advance(TICK * tick, &mut pilot);
        presenter.observe(&mut session, &[], TICK.as_secs_f32());
    }
    let size = UVec2::new(640, 360);
    let scene = presenter.scene.as_ref();
    presenter
        .hud
        .sheet(size, scene, &Notes::default())
        .textures
        .clear();
    scene.is_some()
}

fn open_session() -> Session {
    let mut session = Session::new(hello(2, None, None), Box::new(()));
    session.lend(&YARD.content.map);
    session.open();
    session
}

fn record(mode: &str) -> [Vec<Packet>; 2] {
    let mut game = Match::new(Setup {
        mode: mode.into(),
        ..YARD.clone()
    })
    .unwrap();
    let mut session = open_session();
    let mut pilot = Autopilot::new(1);
    let (mut up, mut down) = (Vec::new(), Vec::new());
    game.handle(TICK, ConnectionId(0), LinkEvent::Opened(Party::LOCAL));
    for tick in 1..20 {
        session.advance(TICK * tick, &mut pilot);
        for packet in session.outgoing() {
            up.push(packet.clone());
            game.handle(TICK * tick, ConnectionId(0), LinkEvent::Received(packet));
        }
        if tick == 5 {
            let (mut stage, kinds) = (game.stage(), definitions());
            stage
                .spawn_prop(kinds.prop_named("ball").unwrap(), Vec3::ZERO)
                .unwrap();
            stage.drop_crate(kinds.crate_named("ammo").unwrap(), None);
        }
        game.tick(TICK * tick);
        for (_, packet) in game.outgoing() {
            down.push(packet.clone());
            session.receive(TICK * tick, packet).unwrap();
        }
        session.load().unwrap();
    }
    [up, down]
}

fn named(packet: &Packet) -> (&'static str, Bytes) {
    match packet {
        Packet::Control(bytes) => ("stream", bytes.clone()),
        Packet::Datagram(bytes) => ("datagram", bytes.clone()),
        Packet::Close(reason) => panic!("the recording ends with `{reason}`"),
    }
}

/// One for each tick, or none.
fn packets(input: &[u8]) -> impl Iterator<Item = Option<Packet>> {
    let packet = |(name, bytes)| match name {
        "stream" => Some(Packet::Control(bytes)),
        _ => Some(Packet::Datagram(bytes)),
    };
    parts::split(input)
        .into_iter()
        .take(60)
        .map(packet)
        .chain([const { None }; AFTERMATH])
}
