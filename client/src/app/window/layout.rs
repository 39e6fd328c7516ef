//! Asks what is printed on each key. Where that cannot be asked, keys are learnt as they are pressed.

use crate::input::KeyLabels;

/// Wayland desktops answer too, through XWayland.
#[cfg(target_os = "linux")]
pub(super) fn read(labels: &mut KeyLabels) {
    use x11rb::protocol::xproto::ConnectionExt;

    /// X numbers keys from this much above the kernel's numbers.
    const FIRST: u8 = 8;
    let ask = || {
        anyhow::Ok(
            x11rb::connect(None)?
                .0
                .get_keyboard_mapping(FIRST, u8::MAX - FIRST)?
                .reply()?,
        )
    };
    let Ok(mapping) = ask() else { return };
    for (scancode, key) in crate::input::Key::all() {
        // Up to 255, a symbol's number is its character's.
        let symbol = mapping
            .keysyms
            .get(scancode as usize * usize::from(mapping.keysyms_per_keycode));
        if let Some(printed) = symbol.and_then(|&symbol| u8::try_from(symbol).ok()) {
            labels.learn(key, printed.into());
        }
    }
}

#[cfg(not(target_os = "linux"))]
pub(super) fn read(_: &mut KeyLabels) {}
