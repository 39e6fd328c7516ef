//! The shell's part in reaching others: the browser, a server's key and password, and a host's invite.

use std::collections::VecDeque;
use std::time::Duration;

use anyhow::{Error, Result};
use treadfall_server::host::Config;
use treadfall_shared::link::{Identity, KeyChanged, KnownServers};
use treadfall_shared::protocol::{Chat, PASSWORD_NEEDED, Request, WRONG_PASSWORD};

use super::Shell;
use crate::app::Browser;
use crate::menu::{Listed, Screen};

#[derive(Default)]
pub struct Ties {
    /// Whether the browser may send to the network that this machine is on.
    pub searches_lan: bool,
    /// With the directory that it was started for.
    browser: Option<(Browser, String)>,
    /// With when each line came.
    pub(super) chat: VecDeque<(Duration, Chat)>,
    pub(super) watch_due: Duration,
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
}
