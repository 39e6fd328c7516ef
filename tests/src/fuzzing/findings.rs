//! What fuzzing has found.

use super::packages::OBJ;
use super::parts;
use super::stored::CACHES;

#[test]
fn kept_light_with_more_or_fewer_cells_than_its_grid_is_refused() {
    let mut light = (CACHES.seeds)().remove(0);
    let size = light
        .windows(3)
        .position(|bytes| bytes == [2, 2, 2])
        .unwrap();
    for cells in [0, 58] {
        light[size] = cells;
        assert!(!(CACHES.feed)(&light));
    }
}

fn takes_obj(face: &str, colour: &str) -> bool {
    let model = format!(
        "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 0 0 9\nv 9 0 0\nvt 0 0\nvn 0 1 0\nf {face} 2 3"
    );
    (OBJ.feed)(&parts::join([
        ("a.obj", model),
        ("a.mtl", format!("newmtl m\n{colour}")),
    ]))
}

#[test]
fn an_mtl_colour_of_one_number_is_a_grey_and_one_of_two_is_refused() {
    assert_eq!(
        ["Kd 0.5", "Kd 1 5", "Ke"].map(|colour| takes_obj("1", colour)),
        [true, false, false]
    );
}

#[test]
fn an_obj_index_far_before_the_first_is_refused() {
    assert!(!takes_obj("1/-9/1", "") && !takes_obj("1/1/-9", ""));
}
