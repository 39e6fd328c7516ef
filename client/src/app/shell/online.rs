//! The shell's part in playing with others: the browser, a host's bulletin, chat, votes and watching.

use std::collections::VecDeque;
use std::time::Duration;

use anyhow::{Error, Result};
use glium::winit::keyboard::KeyCode;
use treadfall_server::host::Config;
use treadfall_shared::link::{Identity, KeyChanged, KnownServers};
use treadfall_shared::protocol::{Chat, PASSWORD_NEEDED, Request, WRONG_PASSWORD};

use super::{Role, Shell};
use crate::app::Browser;
use crate::input::{Device, Key};
use crate::menu::{Listed, Screen, Talker};
use crate::session::Happening;

const CHAT_LINES: usize = 6;
const CHAT_TIME: Duration = Duration::from_secs(14);
const MOST_TALKERS: usize = 256;
const WATCH_INTERVAL: Duration = Duration::from_millis(300);

#[derive(Default)]
pub struct Ties {
    /// Whether the browser may send to the network that this machine is on.
    pub searches_lan: bool,
    /// With the directory that it was started for.
    browser: Option<(Browser, String)>,
    /// With when each line came.
    chat: VecDeque<(Duration, Chat)>,
    watch_due: Duration,
    /// On X, what was copied is gone once this is.
    clipboard: Option<arboard::Clipboard>,
}

impl Shell {
    pub(super) fn hosting_config(&self) -> Result<Config> {
        let settings = &self.menus.settings;
        let net = &self.menus.net;
        let directory =
            Some(settings.directory.clone()).filter(|name| net.is_online && !name.is_empty());
        let mut config = Config {
            name: format!("{}'s match", self.hello().watcher),
            bind: settings.host_address,
            password: net.password.clone(),
            admins: [Identity::of_player(&self.home)?.fingerprint()?].into(),
            online: net.is_online,
            listed: net.is_listed && directory.is_some(),
            directory,
            ..Config::default()
        };
        config.take_match(self.chosen());
        Ok(config)
    }

    /// It runs only while its screen is open.
    pub(super) fn keep_browsing(&mut self) {
        let ties = &mut self.ties;
        let directory = &self.menus.settings.directory;
        let is_wanted = self.menus.screen() == Some(&Screen::Join);
        ties.browser
            .take_if(|(_, started_for)| !is_wanted || started_for != directory);
        if is_wanted {
            let start = || {
                (
                    Browser::start(
                        ties.searches_lan,
                        Some(directory.clone()).filter(|name| !name.is_empty()),
                    ),
                    directory.clone(),
                )
            };
            let (servers, trouble) = ties.browser.get_or_insert_with(start).0.findings();
            self.menus.net.servers = servers
                .into_iter()
                .map(|found| Listed(found.card, found.address, found.ping_ms))
                .collect();
            self.menus.net.trouble = trouble;
        }
    }

    /// Returns whether the player can do something about why they were not let in.
    pub(super) fn offer_remedy(&mut self, error: &Error, typed: &str) -> bool {
        let cause = error.root_cause().to_string();
        self.menus.return_to_front();
        match error.downcast_ref::<KeyChanged>() {
            Some(change) => self
                .menus
                .open(Screen::NewKey(change.clone(), typed.into())),
            None if [PASSWORD_NEEDED, WRONG_PASSWORD].contains(&&*cause) => {
                self.menus.ask_password(typed, cause == WRONG_PASSWORD)
            }
            None => return false,
        }
        true
    }

    pub(super) fn trust(&mut self, change: &KeyChanged) {
        if let Err(error) = KnownServers::trust(&self.home, &change.address, change.key) {
            self.menus
                .complain("The key cannot be saved", &format!("{error:#}"));
        }
    }

    pub(super) fn copy(&mut self, invite: String) {
        let clipboard = self
            .ties
            .clipboard
            .take()
            .map_or_else(arboard::Clipboard::new, Ok);
        match clipboard
            .and_then(|clipboard| self.ties.clipboard.insert(clipboard).set_text(&invite))
        {
            Ok(()) => self.menus.tell(
                "The invite is copied",
                &format!("Friends paste it under Join a server: {invite}"),
            ),
            Err(_) => self
                .menus
                .complain("There is no clipboard", &format!("The invite is {invite}")),
        }
    }

    pub(super) fn send(&mut self, request: &Request) {
        if let Some(game) = &mut self.game {
            game.session(|session| session.request(request));
        }
    }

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

    pub(super) fn spectate(&mut self, elapsed: Duration) {
        let Some((game, scene)) = self.game.as_ref().zip(self.presenter.scene.as_mut()) else {
            return;
        };
        let Some(camera) = scene
            .views
            .first()
            .map(|view| view.camera)
            .filter(|_| self.menus.net.is_watching)
        else {
            scene.spectator.free = None;
            return;
        };
        let yaw = camera.forward.x.atan2(camera.forward.z);
        let elapsed = elapsed.as_secs_f32();
        let (drive, gaze, wants_next) = game
            .hands(|hands| hands.spectate(yaw, elapsed))
            .unwrap_or_default();
        scene.spectate(drive, gaze, wants_next, elapsed);
        if self.now >= self.ties.watch_due {
            self.ties.watch_due = self.now + WATCH_INTERVAL;
            self.send(&Request::Watch(camera.eye));
        }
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
