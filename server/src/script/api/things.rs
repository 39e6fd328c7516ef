//! Crates, props, items and zones.

use treadfall_shared::protocol::Anchor;
use treadfall_shared::sim::{PlayerId, PropId};

use super::Api;
use super::values::{Point, Side, facts};
use crate::game::{ItemId, ZoneId};

pub(super) fn install(api: &Api) -> mlua::Result<()> {
    api.add(
        "drop_crate",
        |stage, (name, floor): (String, Option<Point>)| {
            let kind = stage.venue.setting.definitions.crate_named(&name)?;
            stage.drop_crate(kind, floor.map(|floor| floor.0));
            Ok(())
        },
    )?;
    props(api)?;
    items(api)?;
    api.add("add_zone", |stage, (Point(centre), radius)| {
        Ok(stage.add_zone(centre, radius)?.0)
    })?;
    api.add("in_zone", |stage, id| {
        Ok(stage
            .in_zone(ZoneId(id))
            .map(|player| player.0)
            .collect::<Vec<_>>())
    })?;
    api.add_plain("remove_zone", |stage, id| stage.remove_zone(ZoneId(id)))
}

fn props(api: &Api) -> mlua::Result<()> {
    api.add("spawn_prop", |stage, (name, Point(floor)): (String, _)| {
        let kind = stage.venue.setting.definitions.prop_named(&name)?;
        Ok(stage.spawn_prop(kind, floor)?.0)
    })?;
    api.add("prop", |stage, id| {
        Ok(stage.prop(PropId(id)).map(|prop| {
            facts! {
                position: Point(prop.motion.position),
                velocity: Point(prop.motion.velocity),
                up: Point(prop.motion.up()),
                is_guttered: prop.is_guttered,
            }
        }))
    })?;
    api.add_plain("reset_prop", |stage, id| stage.reset_prop(PropId(id)))?;
    api.add_plain("remove_prop", |stage, id| stage.remove_prop(PropId(id)))
}

fn items(api: &Api) -> mlua::Result<()> {
    api.add(
        "spawn_item",
        |stage, (model, Point(floor), side): (String, _, Option<Side>)| {
            Ok(stage.spawn_item(&model, floor, side.map(|side| side.0))?.0)
        },
    )?;
    api.add("item", |stage, id| Ok(stage.item(ItemId(id)).map(|(place, player)| facts! { position: Point(place), carrier: player.map(|player| player.0) })))?;
    api.add("give_item", |stage, (id, player)| {
        stage.move_item(ItemId(id), Anchor::Tank(PlayerId(player)))
    })?;
    api.add("put_item", |stage, (id, Point(floor))| {
        stage.move_item(ItemId(id), Anchor::Point(floor))
    })?;
    api.add_plain("remove_item", |stage, id| stage.remove_item(ItemId(id)))
}
