//! What fuzzing has found.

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
