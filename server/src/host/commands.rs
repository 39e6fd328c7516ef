//! The commands of the console, which admins send too.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use treadfall_shared::link::Fingerprint;
use treadfall_shared::protocol::MAX_PLAYERS;
use treadfall_shared::text::{plain, suggest};

use super::Turn;
use super::manager::{Asker, Manager};

const COMMANDS: [(&str, &str, &str); 10] = [
    ("status", "", "the match, who is in it, and who is banned"),
    ("say", "WORDS", "tells everyone"),
    ("kick", "NAME|#NUMBER|KEY", "keeps them out for two minutes"),
    ("ban", "NAME|#NUMBER|KEY", "keeps them out for good"),
    ("unban", "NAME|KEY", "lets them back in"),
    ("map", "NAME|PATH [MODE]", "moves everyone there"),
    ("mode", "NAME", "starts another mode on this map"),
    ("bots", "N", "sets how many bots are always there"),
    ("reload", "", "reads the settings and the bans again"),
    ("help", "", "lists these"),
];

pub fn help() -> String {
    COMMANDS
        .map(|(name, arguments, what)| format!("{:<26}{what}", format!("{name} {arguments}")))
        .join("\n")
}

impl Manager {
    pub(super) fn command(&mut self, line: &str, asker: Asker) {
        let line = plain(line, 1000);
        let (name, rest) = line.split_once(' ').unwrap_or((&line, ""));
        if let Some(outcome) = self
            .obey(&name.to_lowercase(), rest.trim(), asker)
            .transpose()
        {
            self.answer(asker, outcome);
        }
    }

    /// `None` is for a command that is answered later.
    fn obey(&mut self, name: &str, rest: &str, asker: Asker) -> Result<Option<String>> {
        let known = COMMANDS.iter().find(|command| command.0 == name);
        let (_, arguments, _) = known.with_context(|| {
            format!(
                "there is no command `{name}`; {}",
                suggest(name, COMMANDS.map(|command| command.0))
            )
        })?;
        ensure!(
            rest.is_empty() == arguments.is_empty(),
            "it is used as: {name} {arguments}"
        );
        Ok(Some(match name {
            "status" => self.status(),
            "say" => {
                self.game.say(rest);
                "said".into()
            }
            "kick" | "ban" => self.throw_out(rest, name == "ban")?,
            "unban" => self.unban(rest)?,
            "map" | "mode" => {
                self.plan(self.turn_for(name, rest), asker, Duration::ZERO);
                return Ok(None);
            }
            "bots" => {
                let bots = rest
                    .parse::<u16>()
                    .ok()
                    .filter(|&bots| usize::from(bots) < MAX_PLAYERS);
                self.config.bots =
                    bots.with_context(|| format!("give a number from 0 to {}", MAX_PLAYERS - 1))?;
                self.game
                    .set_limits(self.config.max_players.into(), self.config.bots.into());
                format!("{rest} bots")
            }
            "reload" => self
                .reload_settings()
                .map(|()| "the settings and the bans have been read again".into())?,
            _ => help(),
        }))
    }

    fn turn_for(&self, command: &str, rest: &str) -> Turn {
        let with_mode = |map: &str, mode: &str| Turn {
            map: map.into(),
            mode: Some(mode.into()),
            options: BTreeMap::new(),
        };
        match rest.rsplit_once(' ') {
            _ if command == "mode" => with_mode(&self.turn.map, rest),
            Some((map, mode)) if self.game.has_mode(mode) => with_mode(map.trim(), mode),
            _ => Turn {
                map: rest.into(),
                ..self.turn.clone()
            },
        }
    }

    fn status(&self) -> String {
        let card = self.game.card();
        let head = format!(
            "{}: {} on {}, with {} of {} players and {} bots",
            card.name,
            card.mode,
            card.map,
            card.players,
            card.max_players,
            self.game.count_bots()
        );
        let visitors = self.game.visitors().into_iter().map(|visitor| {
            format!(
                "#{:<5} {}  {:<22} {}",
                visitor.id.0,
                visitor.party.key,
                visitor.party.address.to_string(),
                visitor.names.join(", ")
            )
        });
        let bans = self
            .game
            .policy
            .bans
            .iter()
            .map(|(key, name)| format!("banned {key}  {}", plain(name, 60)));
        [head]
            .into_iter()
            .chain(visitors)
            .chain(bans)
            .collect::<Vec<_>>()
            .join("\n")
    }

    fn throw_out(&mut self, who: &str, is_for_good: bool) -> Result<String> {
        let (key, name) = self.find(who)?;
        if is_for_good {
            self.set_ban(key, Some(name.clone()))?;
        }
        let verb = if is_for_good { "banned" } else { "kicked" };
        self.game
            .kick(key, &format!("you have been {verb} from this server"));
        Ok(format!("{verb} {name}, whose key is {key}"))
    }

    fn unban(&mut self, who: &str) -> Result<String> {
        let named = self
            .game
            .policy
            .bans
            .iter()
            .filter(|(_, name)| name.to_lowercase() == who.to_lowercase());
        let key = match (
            who.parse(),
            &named.map(|(&key, _)| key).collect::<Vec<_>>()[..],
        ) {
            (Ok(key), _) | (_, &[key]) => key,
            (_, []) => bail!("nobody called `{who}` is banned"),
            _ => bail!("several called `{who}` are banned; give the key from `status`"),
        };
        self.set_ban(key, None)?;
        self.game.pardon(key);
        Ok(format!("unbanned {key}"))
    }

    /// A number or a key is never taken for a name, since a player could choose one that looks like that.
    fn find(&self, who: &str) -> Result<(Fingerprint, String)> {
        let visitors = self.game.visitors();
        let key = who.parse().ok();
        let number = who
            .strip_prefix('#')
            .and_then(|number| number.parse::<u64>().ok());
        let mut found = visitors.iter().filter(|visitor| match (key, number) {
            (Some(key), _) => visitor.party.key == key,
            (_, Some(number)) => visitor.id.0 == number,
            _ => visitor
                .names
                .iter()
                .any(|name| name.to_lowercase() == who.to_lowercase()),
        });
        match (found.next(), key) {
            (Some(first), _) if found.all(|other| other.party.key == first.party.key) => {
                Ok((first.party.key, first.names[0].clone()))
            }
            (Some(_), _) => bail!("several are called `{who}`; give the #number from `status`"),
            (None, Some(key)) => Ok((key, "somebody who was away".into())),
            (None, None) => bail!("nobody here is called `{who}`; `status` lists them"),
        }
    }
}
