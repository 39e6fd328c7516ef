//! How a match ends, and what the player is told of that.

use anyhow::Result;

use super::{Role, Shell};
use crate::app::game::Game;

impl Shell {
    /// An online match has ended by itself.
    pub(super) fn see_ending(&mut self) {
        let is_errand = matches!(self.role, Role::Errand);
        let title = if self.has_begun {
            "The match is lost"
        } else {
            "Not connected"
        };
        let typed = self
            .game
            .as_ref()
            .and_then(Game::server)
            .unwrap_or_default()
            .to_owned();
        match self.end_game() {
            outcome if is_errand => self.ending = Some(outcome),
            Err(error) if self.offer_remedy(&error, &typed) => {}
            Ok(()) => self.fail(
                "The match is over",
                anyhow::anyhow!("the server has stopped"),
            ),
            Err(error) => self.fail(title, error),
        }
    }

    /// Goes back to the menus, and says why.
    pub(super) fn fail(&mut self, title: &str, error: anyhow::Error) {
        tracing::warn!("{error:#}");
        let previewed = self.previewed.clone();
        _ = self.end_game();
        self.previewed = previewed;
        self.menus.return_to_front();
        self.menus.complain(title, &format!("{error:#}"));
    }

    pub(super) fn end_game(&mut self) -> Result<()> {
        if let Some((game, scene)) = self
            .game
            .as_mut()
            .zip(self.presenter.scene.as_ref())
            .filter(|_| self.has_begun && !self.menus.net.is_watching)
        {
            let distances = game.session(|session| session.accuracy().distances);
            for view in &scene.views {
                tracing::info!(
                    "{} drove {:.0} m",
                    scene.name(view.player),
                    distances[view.seat]
                );
            }
        }
        let outcome = self.game.take().map_or(Ok(()), Game::finish);
        (
            self.role,
            self.previewed,
            self.has_begun,
            self.result,
            self.menus.server,
        ) = Default::default();
        self.presenter.forget_the_match();
        self.forget_talk();
        outcome
    }
}
