//! Chat and votes: their keys, and the lines that are shown over the match.

use std::time::Duration;

use glium::winit::keyboard::KeyCode;
use treadfall_shared::protocol::{Chat, Request};

use super::{Role, Shell};
use crate::input::{Device, Key};
use crate::menu::{Screen, Talker};
use crate::session::Happening;

const CHAT_LINES: usize = 6;
const CHAT_TIME: Duration = Duration::from_secs(14);
const MOST_TALKERS: usize = 256;

impl Shell {
    /// Returns whether it is a key for chat or a vote. One that a player drives with is not.
    pub(super) fn take_talk_key(&mut self, key: Key) -> bool {
        let owner = self
            .menus
            .settings
            .keyboards
            .find(key)
            .and_then(|(set, _)| self.menus.couch.seat_of(Device::Keys(set)));
        match key.0 {
            _ if self.menus.server.is_none() || owner.is_some() => return false,
            KeyCode::KeyT | KeyCode::KeyG => self.menus.start_chat(key.0 == KeyCode::KeyG),
            KeyCode::F1 | KeyCode::F2 => self.send(&Request::Vote(key.0 == KeyCode::F1)),
            _ => return false,
        }
        true
    }

    pub(super) fn follow_talk(&mut self) {
        let said = self.presenter.happenings.iter().filter_map(|happening| {
            if let Happening::Chat(chat) = happening {
                Some(chat.clone())
            } else {
                None
            }
        });
        for chat in said.collect::<Vec<_>>() {
            self.hear(chat);
        }
        if let Role::Host(hosting) = &self.role
            && self.has_begun
            && let Some(bulletin) = hosting.bulletins.try_iter().last()
        {
            let known = self
                .menus
                .net
                .bulletin
                .take()
                .map(|old| old.news)
                .unwrap_or_default();
            for news in bulletin.news.iter().filter(|news| !known.contains(news)) {
                self.hear(Chat {
                    speaker: None,
                    text: news.clone(),
                    is_for_team: false,
                });
            }
            self.menus.server = Some(
                format!(
                    "{} Others on the LAN can join at {}",
                    bulletin.news.join(" "),
                    bulletin.local.join(" or ")
                )
                .trim()
                .into(),
            );
            self.menus.net.bulletin = Some(bulletin);
        }
        let is_choosing = self.menus.screen().is_some();
        let net = &mut self.menus.net;
        self.game.iter_mut().for_each(|game| {
            game.session(|session| {
                let Some(world) = session.world() else { return };
                net.poll.clone_from(&world.poll);
                if is_choosing {
                    let others = world.players().values().filter(|player| {
                        !player.is_bot && !world.seats().contains(&Some(player.id))
                    });
                    net.maps = world.maps.clone();
                    net.others = others
                        .map(|player| (player.id, player.name.clone()))
                        .collect();
                }
            });
        });
    }

    pub(super) fn forget_talk(&mut self) {
        let net = &mut self.menus.net;
        (net.bulletin, net.poll, self.ties.chat) = Default::default();
        net.talkers.retain(|talker| talker.is_muted);
    }

    /// The lines to show over the match: chat, the open vote, and what is being typed.
    pub(super) fn talk(&self) -> Vec<(Option<String>, String)> {
        let is_muted = |chat: &Chat| {
            self.menus.net.talkers.iter().any(|talker| {
                talker.is_muted
                    && chat
                        .speaker
                        .as_ref()
                        .is_some_and(|speaker| speaker.0 == talker.key)
            })
        };
        let recent = self
            .ties
            .chat
            .iter()
            .filter(|(then, chat)| self.now < *then + CHAT_TIME && !is_muted(chat));
        let said = recent.map(|(_, chat)| {
            let audience = if chat.is_for_team {
                ", to the team"
            } else {
                ""
            };
            (
                chat.speaker
                    .as_ref()
                    .map(|(_, name)| format!("{name}{audience}:")),
                chat.text.clone(),
            )
        });
        let poll = self.menus.net.poll.iter().map(|poll| {
            format!(
                "{} It has {} of the {} votes that it needs. F1 is yes and F2 is no, or pause to vote.",
                poll.question, poll.ayes, poll.needed
            )
        });
        said.chain(poll.chain(self.typed_line()).map(|line| (None, line)))
            .collect()
    }

    pub(super) fn typed_line(&self) -> Option<String> {
        if let Some(Screen::Typing(typing)) = self.menus.screen() {
            typing.line()
        } else {
            None
        }
    }

    fn hear(&mut self, chat: Chat) {
        let talkers = &mut self.menus.net.talkers;
        if let Some((key, name)) = chat.speaker.clone() {
            match talkers.iter().position(|talker| talker.key == key) {
                Some(known) if talkers[known].is_muted => return,
                Some(known) => talkers[known].name = name,
                None => talkers.extend((talkers.len() < MOST_TALKERS).then_some(Talker {
                    key,
                    name,
                    is_muted: false,
                })),
            }
        }
        self.menus.chimes.push("menu-move");
        self.ties.chat.push_back((self.now, chat));
        self.ties
            .chat
            .drain(..self.ties.chat.len().saturating_sub(CHAT_LINES));
    }
}
