//! Banners, effects, sounds, and the elements of the HUD.

use anyhow::{Result, bail, ensure};
use mlua::Table;
use treadfall_shared::protocol::{Anchor, Banner, Element, MAX_COLUMNS, MAX_ROWS, Shape};
use treadfall_shared::sim::{PlayerId, ticks};

use super::Api;
use super::values::{Options, Point, Side};
use crate::Stage;

pub(super) fn install(api: &Api) -> mlua::Result<()> {
    api.add("announce", |stage, options: Options| {
        options.allow(&["title", "detail", "seconds", "player", "is_result"])?;
        let banner = Banner {
            title: options.get("title")?.unwrap_or_default(),
            detail: options.get("detail")?.unwrap_or_default(),
            seconds: options.get("seconds")?,
            is_result: options.get("is_result")?.unwrap_or(false),
        };
        stage.announce(options.get("player")?.map(PlayerId), &banner)
    })?;
    api.add("show", |stage, (name, options): (String, Options)| {
        options.allow(&[
            "text", "seconds", "share", "rows", "at", "tank", "prop", "radius", "team", "player",
        ])?;
        let element = Element {
            only: options.get("player")?.map(PlayerId),
            team: options.get("team")?.map(|Side(team)| team),
            shape: shape(stage, &options)?,
        };
        stage.show(&name, Some(element))
    })?;
    api.add(
        "effect",
        |stage, (name, Point(at), size): (String, _, Option<f32>)| {
            stage.set_off(&name, at, size.unwrap_or(1.0))
        },
    )?;
    api.add("sound", |stage, (name, at): (String, Option<Point>)| {
        stage.play_sound(&name, at.map(|at| at.0))
    })?;
    api.add("hide", |stage, name: String| stage.show(&name, None))
}

fn shape(stage: &Stage, options: &Options) -> Result<Shape> {
    let point = options.get("at")?.map(|Point(at)| Anchor::Point(at));
    let anchor = point
        .or(options.get("tank")?.map(PlayerId).map(Anchor::Tank))
        .or(options.get("prop")?.map(Anchor::Prop));
    let text: Option<String> = options.get("text")?;
    Ok(if let Some(anchor) = anchor {
        Shape::Marker(
            anchor,
            text.unwrap_or_default(),
            options.get("radius")?.unwrap_or(0.0),
        )
    } else if let Some(rows) = options.get("rows")? {
        Shape::Table(cells(&rows)?)
    } else if let Some(seconds) = options.get("seconds")? {
        Shape::Clock((stage.sim.tick() + ticks(seconds)).0)
    } else if let Some(share) = options.get("share")? {
        Shape::Bar(text.unwrap_or_default(), share)
    } else if let Some(text) = text {
        Shape::Text(text)
    } else {
        bail!("give `text`, `seconds`, `share`, `rows`, `at`, `tank` or `prop`")
    })
}

fn cells(rows: &Table) -> Result<Vec<Vec<String>>> {
    let limit = || {
        format!(
            "`rows` is at most {MAX_ROWS} lists, each of at most {MAX_COLUMNS} words or numbers"
        )
    };
    ensure!(rows.raw_len() <= MAX_ROWS, limit());
    let row = |row: mlua::Result<Table>| {
        let row = row.ok().filter(|row| row.raw_len() <= MAX_COLUMNS)?;
        row.sequence_values::<mlua::LuaString>()
            .map(|cell| Some(cell.ok()?.to_string_lossy().chars().take(100).collect()))
            .collect()
    };
    rows.sequence_values()
        .map(row)
        .collect::<Option<_>>()
        .ok_or_else(|| anyhow::anyhow!(limit()))
}
