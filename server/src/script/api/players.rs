//! Players, their teams and their tanks.

use anyhow::{Context, Result};
use treadfall_shared::arena::Start;
use treadfall_shared::sim::{PlayerId, PropId, Team};

use super::Api;
use super::values::{Options, Point, Side, facts};
use crate::game::Goal;
use crate::{Stage, TankOrder};

pub(super) fn install(api: &Api) -> mlua::Result<()> {
    api.add("players", |stage, side: Option<Side>| {
        let members = stage.roster.iter().filter(|player| {
            side.as_ref()
                .is_none_or(|side| player.info.team == Some(side.0))
        });
        Ok(members.map(|player| player.info.id.0).collect::<Vec<_>>())
    })?;
    api.add("name", |stage, player| {
        Ok(stage.roster.get(PlayerId(player))?.info.name.clone())
    })?;
    api.add("is_bot", |stage, player| {
        Ok(stage.roster.get(PlayerId(player))?.is_bot())
    })?;
    api.add("score", |stage, player| stage.score(PlayerId(player)))?;
    api.add("set_score", |stage, (player, score)| {
        stage.set_score(PlayerId(player), score)
    })?;
    api.add("set_goal", |stage, (player, options): (u8, Options)| {
        stage.roster.get_mut(PlayerId(player))?.goal = goal(&options)?;
        Ok(())
    })?;
    teams(api)?;
    tanks(api)
}

fn teams(api: &Api) -> mlua::Result<()> {
    api.add("team", |stage, player| {
        Ok(stage
            .roster
            .get(PlayerId(player))?
            .info
            .team
            .map(Team::name))
    })?;
    api.add("wanted_team", |stage, player| {
        Ok(stage
            .roster
            .get(PlayerId(player))?
            .wishes
            .team
            .map(Team::name))
    })?;
    api.add("set_team", |stage, (player, side): (u8, Option<Side>)| {
        stage.set_team(PlayerId(player), side.map(|side| side.0))
    })?;
    api.add("team_score", |stage, Side(team)| Ok(stage.team_score(team)))?;
    api.add_plain("set_team_score", |stage, (Side(team), score)| {
        stage.set_team_score(team, score)
    })?;
    api.add_plain("set_friendly_fire", |stage, is_on| {
        stage.has_friendly_fire = is_on
    })
}

fn tanks(api: &Api) -> mlua::Result<()> {
    api.add("tank", |stage, player| {
        let definitions = &stage.venue.setting.definitions;
        Ok(stage.tank(PlayerId(player))?.map(|tank| {
            facts! {
                kind: definitions.tank_name(tank.status.kind).to_owned(),
                weapon: definitions.weapon_name(tank.status.weapon).to_owned(),
                health: tank.status.health,
                ammo: tank.status.ammo,
                position: Point(tank.motion.position),
                velocity: Point(tank.motion.velocity),
                forward: Point(tank.motion.forward()),
            }
        }))
    })?;
    api.add("spawn_tank", |stage, (player, options): (u8, Options)| {
        options.allow(&[
            "kind", "start", "at", "near", "facing", "ammo", "hold", "shield",
        ])?;
        let order = TankOrder {
            kind: options.get("kind")?,
            start: start(stage, &options)?,
            ammo: options.get("ammo")?,
            hold: options.get("hold")?.unwrap_or_default(),
            shield: options.get("shield")?.unwrap_or_default(),
        };
        stage.spawn_tank(PlayerId(player), &order)
    })?;
    api.add("remove_tank", |stage, player| {
        stage.remove_tank(PlayerId(player))
    })?;
    api.add("resupply", |stage, (player, options): (u8, Options)| {
        options.allow(&["health", "ammo"])?;
        let health = options.get("health")?;
        let ammo = options.get("ammo")?;
        stage.resupply(PlayerId(player), health.unwrap_or(0), ammo.unwrap_or(0))
    })?;
    api.add("set_weapon", |stage, (player, name): (u8, String)| {
        stage.set_weapon(PlayerId(player), &name)
    })?;
    api.add("hold", |stage, (player, seconds)| {
        stage.hold(PlayerId(player), seconds)
    })
}

fn start(stage: &Stage, options: &Options) -> Result<Option<Start>> {
    let numbered = options
        .get("start")?
        .map(|number| stage.start(number))
        .transpose()?;
    let exact = options
        .get("at")?
        .map(|Point(at)| Start::facing(at, stage.venue.places.centre));
    let start = numbered
        .or(exact)
        .or(options.get("near")?.map(|Point(near)| stage.refuge(near)));
    let facing = options.get::<Point>("facing")?;
    Ok(start.map(|start| facing.map_or(start, |facing| Start::facing(start.position, facing.0))))
}

fn goal(options: &Options) -> Result<Option<Goal>> {
    options.allow(&["at", "radius", "push"])?;
    let at = options.get::<Point>("at")?;
    let radius = options
        .get::<f32>("radius")?
        .filter(|radius| radius.is_finite());
    match options.get("push")? {
        Some(prop) => Ok(Some(Goal::Push(
            PropId(prop),
            at.context("`push` needs a place to push it to, as `at`")?.0,
        ))),
        None => Ok(at.map(|at| Goal::Hold(at.0, radius.unwrap_or(0.0).min(1000.0)))),
    }
}
