//! Runs the business around a match: its rotation, its results, its bans and its settings.

use std::collections::BTreeMap;
use std::io::Write;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};
use treadfall_shared::content::{Package, PackageKind};
use treadfall_shared::disk;
use treadfall_shared::home::Home;
use treadfall_shared::link::{ConnectionId, Fingerprint};

use super::{Config, Flags, Reloader, Turn};
use crate::{Errand, Match, Outcome, Policy, Setup};

const BANS: &str = "bans.toml";
/// The next match comes this many seconds before the mode would start its own.
const HEAD_START: f32 = 0.5;

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Bans {
    banned: BTreeMap<Fingerprint, String>,
}

/// Who is waiting to hear how something went.
#[derive(Clone, Copy)]
pub(super) enum Asker {
    Console,
    Admin(ConnectionId),
    Players,
    Rotation,
}

struct Change {
    turn: Turn,
    asker: Asker,
    due: Duration,
    loading: JoinHandle<Result<Setup>>,
}

pub(super) struct Manager {
    pub(super) game: Match,
    pub(super) config: Config,
    /// What the settings are read from again.
    flags: Option<Flags>,
    home: Home,
    reloader: Option<Reloader>,
    /// What is being played, and how many turns of the rotation have been tried.
    pub(super) turn: Turn,
    turns: usize,
    failures: usize,
    change: Option<Change>,
    pub(super) results: u64,
}

impl Manager {
    pub(super) fn load_first(config: &Config, home: &Home) -> Result<Setup> {
        let args = crate::MatchArgs {
            seed: config.seed,
            ..config.match_for(&config.first_turn(), home)
        };
        args.open(config.max_players.into())
    }

    pub(super) fn new(
        setup: Setup,
        config: Config,
        flags: Option<Flags>,
        home: Home,
    ) -> Result<Self> {
        for turn in &config.rotation {
            Package::find(PackageKind::Map, &turn.map, Some(&home)).context("in `rotation`")?;
            turn.mode
                .iter()
                .try_for_each(|mode| setup.content.mods.mode(mode).map(drop))
                .context("in `rotation`")?;
        }
        let reloader = Reloader::start(&setup);
        let turn = config.first_turn();
        let mut manager = Self {
            game: Match::new(setup)?,
            config,
            flags,
            home,
            reloader,
            turn,
            turns: 0,
            failures: 0,
            change: None,
            results: 0,
        };
        manager.game.policy = manager.policy()?;
        Ok(manager)
    }

    pub(super) fn is_busy(&self) -> bool {
        self.change.is_some()
    }

    /// Does whatever has come due, between two ticks.
    pub(super) fn work(&mut self, now: Duration) {
        if let Some(saved) = self.reloader.as_ref().and_then(Reloader::poll) {
            self.game.reload(saved);
        }
        for errand in self.game.errands() {
            match errand {
                Errand::Command(id, line) => self.command(&line, Asker::Admin(id)),
                Errand::ChangeMap(label) => {
                    let known = self
                        .config
                        .rotation
                        .iter()
                        .find(|turn| label_of(turn) == label)
                        .cloned();
                    self.plan(
                        known.unwrap_or(Turn {
                            map: label,
                            ..self.turn.clone()
                        }),
                        Asker::Players,
                        now,
                    );
                }
                Errand::Finished(outcome, seconds) => {
                    self.record(&outcome);
                    if self.change.is_none() {
                        self.rotate(
                            now + Duration::try_from_secs_f32((seconds - HEAD_START).min(30.0))
                                .unwrap_or_default(),
                        );
                    }
                }
            }
        }
        if let Some(change) = self
            .change
            .take_if(|change| now >= change.due && change.loading.is_finished())
        {
            self.finish(change, now);
        }
    }

    /// Loads a match in the background, and moves to it once it is `due`.
    pub(super) fn plan(&mut self, turn: Turn, asker: Asker, due: Duration) {
        let args = self.config.match_for(&turn, &self.home);
        let places = self.config.max_players.into();
        let loading =
            thread::spawn(move || args.open(places).inspect(|setup| setup.content.warm_up()));
        if let Some(overtaken) = self.change.replace(Change {
            turn,
            asker,
            due,
            loading,
        }) {
            self.answer(
                overtaken.asker,
                Err(anyhow!("another change of map has taken its place")),
            );
        }
    }

    pub(super) fn answer(&mut self, asker: Asker, outcome: Result<String>) {
        match (asker, outcome.map_err(|error| format!("{error:#}"))) {
            (Asker::Admin(id), outcome) => self.game.reply(id, outcome),
            (Asker::Console, outcome) => {
                _ = writeln!(
                    std::io::stderr(),
                    "{}",
                    outcome.unwrap_or_else(|error| format!("That failed: {error}"))
                )
            }
            (Asker::Players | Asker::Rotation, Ok(_)) => {}
            (Asker::Players | Asker::Rotation, Err(error)) => {
                tracing::error!("{error}");
                self.game.say("The next map cannot be played.");
            }
        }
    }

    /// Nothing changes unless both files can be read.
    pub(super) fn reload_settings(&mut self) -> Result<()> {
        let config = self
            .flags
            .as_ref()
            .map_or(Ok(self.config.clone()), |flags| flags.config(&self.home))?;
        let old = std::mem::replace(&mut self.config, config);
        self.game.policy = self.policy().inspect_err(|_| self.config = old)?;
        self.game
            .set_limits(self.config.max_players.into(), self.config.bots.into());
        Ok(())
    }

    /// The file is read afresh, since another server may share it. With no name, it lifts the ban.
    pub(super) fn set_ban(&mut self, key: Fingerprint, name: Option<String>) -> Result<()> {
        let bans = self.home.update(BANS, |bans: Option<Bans>| {
            let mut bans = bans.unwrap_or_default();
            match name {
                Some(name) => _ = bans.banned.insert(key, name),
                None => ensure!(bans.banned.remove(&key).is_some(), "{key} is not banned"),
            }
            Ok(bans)
        })?;
        self.game.policy.bans = bans.banned;
        Ok(())
    }

    fn policy(&self) -> Result<Policy> {
        let config = &self.config;
        let mut maps: Vec<_> = config.rotation.iter().map(label_of).collect();
        if maps.is_empty() {
            maps = PackageKind::Map.names(Some(&self.home));
        }
        Ok(Policy {
            name: config.name.clone(),
            password: Some(config.password.clone()).filter(|password| !password.is_empty()),
            admins: config.admins.clone(),
            bans: self.home.load::<Bans>(BANS)?.unwrap_or_default().banned,
            has_votes: config.votes,
            maps,
            fill: config.fill.into(),
        })
    }

    fn rotate(&mut self, due: Duration) {
        self.turns += 1;
        if let Some(index) = self.turns.checked_rem(self.config.rotation.len()) {
            self.plan(self.config.rotation[index].clone(), Asker::Rotation, due);
        }
    }

    fn finish(
        &mut self,
        Change {
            mut turn,
            asker,
            loading,
            ..
        }: Change,
        now: Duration,
    ) {
        let outcome = loading
            .join()
            .unwrap_or_else(|_| Err(anyhow!("loading the map failed")))
            .and_then(|mut setup| {
                let mut changed = self.game.change(&setup);
                // Players vote for a map, and it may not suit the mode that they are playing.
                if changed.is_err() && matches!(asker, Asker::Players) {
                    setup.mode = "deathmatch".into();
                    setup.options = Vec::new();
                    turn.mode = Some(setup.mode.clone());
                    turn.options = BTreeMap::new();
                    changed = self.game.change(&setup);
                }
                changed?;
                self.reloader = Reloader::start(&setup);
                self.turn = turn;
                let news = format!("now playing {} on {}", setup.mode, setup.content.map.name);
                tracing::info!("{news}");
                Ok(news)
            });
        self.failures = if outcome.is_ok() {
            0
        } else {
            self.failures + 1
        };
        self.answer(asker, outcome);
        if matches!(asker, Asker::Rotation)
            && (1..self.config.rotation.len()).contains(&self.failures)
        {
            self.rotate(now);
        }
    }

    fn record(&mut self, outcome: &Outcome) {
        self.results += 1;
        let line = serde_json::json!(outcome).to_string();
        tracing::info!("result: {line}");
        if let Some(path) = &self.config.results
            && let Err(error) = disk::append(path, format!("{line}\n").as_bytes())
        {
            tracing::error!("cannot write {}: {error}", path.display());
        }
    }
}

/// What players vote for. They have no business knowing where the host keeps its files.
fn label_of(turn: &Turn) -> String {
    let map = std::path::Path::new(&turn.map)
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy();
    turn.mode
        .as_ref()
        .map_or(map.to_string(), |mode| format!("{mode} on {map}"))
}
