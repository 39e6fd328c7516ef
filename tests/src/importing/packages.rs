//! Folders, zips and bare files, and that nothing in them reaches outside.

use std::fs;
use std::path::Path;

use bytes::Bytes;
use treadfall_shared::content::{Map, Source, Watch};
use treadfall_shared::home::Home;

use super::{definitions, png, read, textured_floor};

fn load(path: &Path) -> Result<Map, String> {
    Map::load(path.to_str().unwrap(), &definitions()).map_err(|error| format!("{error:#}"))
}

fn write<'a>(folder: &Path, files: impl IntoIterator<Item = (&'a str, Bytes)>) {
    for (name, bytes) in files {
        fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        fs::write(folder.join(name), bytes).unwrap();
    }
}

fn zip(path: &Path, files: impl IntoIterator<Item = (String, Bytes)>) {
    fs::write(path, crate::harness::zip(files)).unwrap();
}

#[test]
fn a_folder_a_bare_file_a_zip_and_an_installed_map_all_list_just_the_files_that_are_used() {
    let root = tempfile::tempdir().unwrap();
    let extras = [
        ("Art/Tiles.PNG", png(4, 4)),
        ("diary.txt", "private".into()),
    ];
    let files = || {
        textured_floor("-bm 1.0 art\\tiles.png")
            .into_iter()
            .chain(extras.clone())
    };
    write(&root.path().join("yard"), files());
    fs::create_dir(root.path().join("maps")).unwrap();
    let clutter = ("__MACOSX/Yard/._floor.obj".to_owned(), Bytes::new());
    zip(
        &root.path().join("maps/My Yard.ZIP"),
        files()
            .map(|(name, bytes)| (format!("Yard/{name}"), bytes))
            .chain([clutter]),
    );

    let installed = Source {
        wanted: "my yard".into(),
        home: Some(Home::at(root.path())),
    };
    let by_path = ["yard", "yard/floor.obj", "maps/My Yard.ZIP"]
        .map(|path| load(&root.path().join(path)).unwrap());
    for map in by_path.into_iter().chain([installed
        .load(&definitions(), &mut Watch::default())
        .unwrap()])
    {
        let paths: Vec<_> = map
            .listing
            .files
            .iter()
            .map(|file| file.path.as_str())
            .collect();
        assert_eq!(
            (paths, map.model.warnings.len()),
            (vec!["art/tiles.png", "floor.mtl", "floor.obj"], 0)
        );
    }
}

#[test]
fn a_missing_texture_is_a_warning_and_one_beside_the_model_stands_in_for_the_authors_path() {
    assert!(
        read(textured_floor("gone.png")).unwrap().model.warnings[0]
            .contains("`gone.png` is missing")
    );
    let files = textured_floor("C:\\Users\\me\\tiles.png")
        .into_iter()
        .chain([("tiles.png", png(2, 2))]);
    assert_eq!(read(files).unwrap().model.picture_count(), 1);
}

#[test]
fn no_path_leaves_the_package() {
    let root = tempfile::tempdir().unwrap();
    write(root.path(), [("secret.png", png(2, 2))]);
    for reference in [
        "../secret.png",
        "art/../../secret.png",
        root.path().join("secret.png").to_str().unwrap(),
    ] {
        write(&root.path().join("map"), textured_floor(reference));
        let error = load(&root.path().join("map")).err().unwrap();
        assert!(
            error.contains("floor.mtl") && error.contains("leaves the package"),
            "{error}"
        );
    }
    zip(
        &root.path().join("a.zip"),
        [("../floor.obj".to_owned(), Bytes::new())],
    );
    assert!(
        load(&root.path().join("a.zip"))
            .err()
            .unwrap()
            .contains("leaves the package")
    );
}

#[cfg(unix)]
#[test]
fn a_link_does_not_bring_in_an_outside_file() {
    let root = tempfile::tempdir().unwrap();
    write(root.path(), [("outside/secret.png", png(2, 2))]);
    write(&root.path().join("map"), textured_floor("art/secret.png"));
    std::os::unix::fs::symlink(root.path().join("outside"), root.path().join("map/art")).unwrap();
    assert!(
        load(&root.path().join("map"))
            .err()
            .unwrap()
            .contains("behind a link")
    );
}

#[test]
fn a_model_cannot_have_its_neighbours_sent_by_calling_them_textures() {
    let map = read(
        textured_floor("diary.txt")
            .into_iter()
            .chain([("diary.txt", "private".into())]),
    )
    .unwrap();
    assert!(
        map.listing
            .files
            .iter()
            .all(|file| file.path != "diary.txt")
    );
}

#[test]
fn a_zip_bomb_is_refused_whether_or_not_it_admits_its_size() {
    let root = tempfile::tempdir().unwrap();
    let path = root.path().join("bomb.zip");
    zip(&path, [("a.obj".to_owned(), vec![b' '; 1 << 20].into())]);
    let honest = fs::read(&path).unwrap();
    for (claim, cause) in [(u32::MAX - 1, "limit of 512 MiB"), (1000, "a.obj")] {
        let mut bytes = honest.clone();
        let entry = bytes
            .windows(4)
            .rposition(|mark| mark == b"PK\x01\x02")
            .unwrap();
        bytes[entry + 24..entry + 28].copy_from_slice(&claim.to_le_bytes());
        fs::write(&path, bytes).unwrap();
        let error = load(&path).err().unwrap();
        assert!(
            error.contains("cannot read") && error.contains(cause),
            "{error}"
        );
    }
}
