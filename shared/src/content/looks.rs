//! How the mods make things look and sound: their models, effects and sounds, and what they do to materials.
//! Nothing here affects play, so a player can lay their own over the server's.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use bytes::Bytes;

use super::kinds::Definition;
use super::materials::MaterialDef;
use super::package::{is_model, is_picture, key, role};
use super::{Definitions, EffectDef, File, FileHash, Model, Mods, Package, sound};

/// A tank is drawn many times over, and again for shadows.
const MAX_TRIANGLES: usize = 200_000;
/// Of materials, and of effects.
const MAX_DEFINITIONS: usize = 256;

#[derive(Clone, Default)]
pub struct Looks {
    /// Those that a client needs, and no others.
    pub(super) files: BTreeMap<String, File>,
    materials: BTreeMap<String, MaterialDef>,
    pub(super) effects: BTreeMap<String, EffectDef>,
}

impl Looks {
    /// Reads every model, so that a broken one is found before any client is sent it.
    pub fn of(mods: &Mods, definitions: &Definitions) -> Result<Self> {
        let mut all = Self::default();
        for layer in &mods.layers {
            all.lay(&layer.files);
        }
        let package = all.package()?;
        let named = definitions
            .models()
            .map(|path| all.find_model(path))
            .collect::<Result<Vec<_>>>()?;
        for (path, file) in &all.files {
            if is_model(path) && (path.starts_with("models/") || named.contains(&path.as_str())) {
                read_model(&package, path).with_context(|| format!("in {}", file.label))?;
            } else if (path.starts_with("textures/") && is_picture(path))
                || sound::name_of(path).is_some()
                || name_of::<MaterialDef>(path)
                    .or(name_of::<EffectDef>(path))
                    .is_some()
            {
                package.require(path)?;
            }
        }
        all.files
            .retain(|path, _| package.used.borrow().contains_key(path));
        sound::check_all(all.sounds().map(|(_, file)| file))?;
        all.with_definitions()
    }

    /// Only what the mods above `base` change.
    pub fn cosmetic(mods: &Mods) -> Result<Self> {
        let mut looks = Self::of(mods, &Definitions::base())?;
        looks.files.retain(|path, _| {
            mods.layers[1..]
                .iter()
                .any(|layer| layer.files.contains_key(path))
        });
        looks.with_definitions()
    }

    /// A server's `files`, under a player's `own` looks.
    pub(super) fn received(files: Vec<(&str, Bytes)>, own: &Self) -> Result<Self> {
        let file = |(path, bytes): (&str, Bytes)| {
            Ok((
                key(path)?,
                File {
                    label: crate::text::plain(path, 200),
                    bytes,
                },
            ))
        };
        let mut looks = Self {
            files: files.into_iter().map(file).collect::<Result<_>>()?,
            ..Self::default()
        };
        looks.lay(&own.files);
        looks.with_definitions()
    }

    pub fn sounds(&self) -> impl Iterator<Item = (&str, &File)> {
        self.files
            .iter()
            .filter_map(|(path, file)| Some((sound::name_of(path)?, file)))
    }

    pub fn model(&self, path: &str) -> Result<Model> {
        let mut model = read_model(&self.package()?, self.find_model(path)?)?;
        self.dress(&mut model)?;
        Ok(model)
    }

    /// The file that stands for the model at `path`, in whatever format.
    pub fn find_model(&self, path: &str) -> Result<&str> {
        let wanted = key(path)?;
        let found = self
            .files
            .keys()
            .find(|known| role(known) == (role(&wanted).0, true));
        found
            .map(String::as_str)
            .with_context(|| format!("no mod has the model {path:?}"))
    }

    /// Replaces a model's textures and materials wherever the mods have their names.
    pub(super) fn dress(&self, model: &mut Model) -> Result<()> {
        for index in 0..model.materials.len() {
            let mut material = model.materials[index].clone();
            for texture in [
                &mut material.colour_map,
                &mut material.normal_map,
                &mut material.emission_map,
            ]
            .into_iter()
            .flatten()
            {
                let name = model.picture_name(*texture).to_owned();
                texture.picture = self.add_texture(model, &name)?.unwrap_or(texture.picture);
            }
            model.materials[index] = material;
            for (words, def) in &self.materials {
                if model.is_named(index, words) {
                    def.apply(model, index, |model, name| {
                        let picture = self.add_texture(model, &name.to_lowercase())?;
                        picture
                            .with_context(|| format!("no mod has the texture {name:?}"))
                            .map(Some)
                    })?;
                }
            }
        }
        Ok(())
    }

    /// Of all that can change how a map looks.
    pub fn fingerprint(&self) -> FileHash {
        let dressing = self.files.iter().filter(|(path, _)| {
            !["models/", "sounds/", EffectDef::FOLDER]
                .iter()
                .any(|folder| path.starts_with(folder))
        });
        FileHash::of(&crate::codec::encode(
            &dressing
                .map(|(path, file)| (path, FileHash::of(&file.bytes)))
                .collect::<Vec<_>>(),
        ))
    }

    fn add_texture(&self, model: &mut Model, name: &str) -> Result<Option<usize>> {
        let paths = ["png", "jpg", "jpeg", "webp"]
            .map(|ending| format!("textures/{}.{ending}", role(name).0));
        let file = paths.iter().find_map(|path| self.files.get(path));
        file.map_or(Ok(None), |file| model.add_picture(name, file.clone()))
    }

    fn lay(&mut self, upper: &BTreeMap<String, File>) {
        let roles: std::collections::BTreeSet<_> = upper.keys().map(|path| role(path)).collect();
        self.files.retain(|path, _| !roles.contains(&role(path)));
        self.files.extend(upper.clone());
    }

    fn with_definitions(self) -> Result<Self> {
        Ok(Self {
            materials: self.read_all()?,
            effects: self.read_all()?,
            ..self
        })
    }

    fn read_all<T: Definition>(&self) -> Result<BTreeMap<String, T>> {
        let read = |(name, file): (&str, &File)| {
            let def: T = file.toml()?;
            def.check().with_context(|| file.label.clone())?;
            Ok((name.to_owned(), def))
        };
        let files = self
            .files
            .iter()
            .filter_map(|(path, file)| Some((name_of::<T>(path)?, file)));
        ensure!(
            files.clone().count() <= MAX_DEFINITIONS,
            "{} holds more than {MAX_DEFINITIONS} files",
            T::FOLDER
        );
        files.map(read).collect()
    }

    fn package(&self) -> Result<Package> {
        Package::in_memory(
            "mods",
            self.files
                .iter()
                .map(|(path, file)| (path.as_str(), file.bytes.clone())),
        )
    }
}

fn name_of<T: Definition>(path: &str) -> Option<&str> {
    path.strip_prefix(T::FOLDER)?.strip_suffix(".toml")
}

fn read_model(package: &Package, path: &str) -> Result<Model> {
    let model = Model::read(package, path)?;
    ensure!(
        model.triangles() <= MAX_TRIANGLES,
        "{path} has more than {MAX_TRIANGLES} triangles"
    );
    Ok(model)
}
