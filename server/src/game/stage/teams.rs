//! Commands for teams and scores.

use anyhow::Result;
use treadfall_shared::protocol::{Element, Notice, PlayerInfo, Shape};
use treadfall_shared::sim::{PlayerId, Team};

use super::Stage;

impl Stage {
    pub fn score(&self, player: PlayerId) -> Result<i32> {
        Ok(self.roster.get(player)?.info.score)
    }

    pub fn set_score(&mut self, player: PlayerId, score: i32) -> Result<()> {
        self.change_player(player, |info| info.score = score)
    }

    pub(crate) fn set_team(&mut self, player: PlayerId, team: Option<Team>) -> Result<()> {
        self.change_player(player, |info| info.team = team)?;
        self.change_status(player, |status| status.team = team)
    }

    pub(crate) fn team_score(&self, team: Team) -> i32 {
        self.team_scores.get(&team).copied().unwrap_or(0)
    }

    pub(crate) fn set_team_score(&mut self, team: Team, score: i32) {
        self.team_scores.insert(team, score);
        let shape = Shape::TeamScores(self.team_scores.clone().into_iter().collect());
        self.board.put(
            "scores".into(),
            Some(Element {
                only: None,
                team: None,
                shape,
            }),
        );
    }

    fn change_player(
        &mut self,
        player: PlayerId,
        change: impl FnOnce(&mut PlayerInfo),
    ) -> Result<()> {
        let info = &mut self.roster.get_mut(player)?.info;
        let before = info.clone();
        change(info);
        let notice = (*info != before).then(|| Notice::Player(info.clone()));
        notice.map_or(Ok(()), |notice| self.notify(notice))
    }
}
