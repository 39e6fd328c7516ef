//! What players say to each other, and what the server says to them.

use treadfall_shared::allowance::Rate;
use treadfall_shared::link::ConnectionId;
use treadfall_shared::protocol::{Chat, MAX_CHAT_CHARS, Notice};
use treadfall_shared::text::plain;

use super::Match;
use super::connection::Connection;
use crate::script::Cue;

const CHAT: Rate = Rate::new(4, 2000);

impl Match {
    /// Says something to everyone, as the server.
    pub fn say(&mut self, text: &str) {
        self.stage().notices.push(from_server(text));
    }

    pub(super) fn chat(&mut self, id: ConnectionId, text: &str, is_for_team: bool) {
        let text = plain(text, MAX_CHAT_CHARS);
        let name = self.name_of(id);
        let Some(connection) = self.connections.get_mut(&id).filter(|_| !text.is_empty()) else {
            return;
        };
        if !connection.chatter.take(CHAT, self.now) {
            return self.post_to(
                id,
                &from_server("You are chatting too fast, and that was not sent."),
            );
        }
        let key = connection.claim.0;
        let player = connection.players().next();
        tracing::info!(name, text, is_for_team, "chat");
        if player.is_some_and(|player| !self.cue(Cue::Chat(player, text.clone(), is_for_team))) {
            return;
        }
        let roster = &self.stage.borrow().roster;
        let team_of = |player| roster.get(player).ok()?.info.team;
        // Spectators are a team of their own, and a player with none is alone.
        let is_ally = |other: &Connection| match player {
            None => other.players().next().is_none(),
            Some(player) => other.players().any(|other| {
                other == player || (team_of(player).is_some() && team_of(other) == team_of(player))
            }),
        };
        let bytes = Notice::Chat(Chat {
            speaker: Some((key, name)),
            text,
            is_for_team,
        })
        .encode();
        self.connections
            .values_mut()
            .filter(|other| !is_for_team || is_ally(other))
            .for_each(|other| other.post(bytes.clone()));
    }
}

pub(super) fn from_server(text: &str) -> Notice {
    Notice::Chat(Chat {
        speaker: None,
        text: plain(text, MAX_CHAT_CHARS),
        is_for_team: false,
    })
}
