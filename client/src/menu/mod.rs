//! The menus: which screen is open, and what each step or click does there. They draw nothing and do no
//! I/O. They change the settings and the couch, and leave [`Order`]s for the rest.

mod binding;
mod front;
mod lobby;
mod navigation;
mod online;
mod options;
mod page;
mod setup;
mod typing;

use std::sync::Arc;

use treadfall_server::Mode;
use treadfall_shared::content::Definitions;
use treadfall_shared::link::KeyChanged;
use treadfall_shared::protocol::{MAX_SEATS, Request};

pub use online::{Listed, Net, Talker};
pub use page::{Layout, List, Nudge, Page, Row, Spot, Value};

use self::binding::Binding;
use self::typing::Typing;
use crate::input::{Couch, Device, Event, KeyLabels};
use crate::settings::Settings;

#[derive(Clone, Debug, PartialEq)]
pub enum Screen {
    Main,
    Lobby(Purpose),
    Match(Purpose),
    Mods,
    Join,
    Pause,
    Talk,
    Mute,
    VoteMap,
    VoteKick,
    /// A server whose key has changed, and what was typed to join it.
    NewKey(KeyChanged, String),
    /// With the mode's title and detail.
    Results(String, String),
    Settings,
    Display,
    Sound,
    Comfort,
    Player(usize),
    Keys(usize),
    Binding(Binding),
    Typing(Typing),
    /// With a title and its words.
    Notice(String, String),
    /// The same with progress, for something that can be cancelled.
    Waiting(String, String, Option<f32>),
}

/// What the players are taking their seats for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Play,
    Host,
    Join,
    /// The match that is under way.
    Resume,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    QuickPlay,
    Play,
    Host,
    /// An address or an invite, and a password.
    Join(String, Option<String>),
    Trust(KeyChanged),
    Send(Request),
    /// To the clipboard.
    Copy(String),
    Rematch,
    /// Gives up on what is being waited for.
    Cancel,
    /// Ends the match, and leaves the menus where they are.
    Leave,
    Quit,
}

/// What there is to choose from.
#[derive(Default)]
pub struct Offer {
    pub maps: Vec<String>,
    pub mods: Vec<String>,
    pub definitions: Option<Arc<Definitions>>,
    /// With the chosen map and mods, once they have loaded, or why they have not.
    pub modes: Vec<Mode>,
    pub failure: Option<String>,
    pub is_loading: bool,
}

impl Offer {
    pub fn tanks(&self) -> Vec<String> {
        let names = self.definitions.iter().flat_map(|all| all.tank_names());
        names.map(String::from).collect()
    }
}

struct Open {
    screen: Screen,
    /// For each of its lists.
    focus: [usize; MAX_SEATS],
    age: f32,
}

#[derive(Default)]
pub struct Menus {
    pub settings: Settings,
    pub couch: Couch,
    pub labels: KeyLabels,
    pub offer: Offer,
    pub net: Net,
    /// While a match runs on a server, a line that says where.
    pub server: Option<String>,
    pub orders: Vec<Order>,
    /// The names of sounds to play.
    pub chimes: Vec<&'static str>,
    /// What was last used, or `None` for the mouse.
    pub device: Option<Device>,
    stack: Vec<Open>,
    is_ready: [bool; MAX_SEATS],
    /// As it was last typed.
    address: String,
}

impl Menus {
    pub fn screen(&self) -> Option<&Screen> {
        self.stack.last().map(|open| &open.screen)
    }

    pub fn open(&mut self, screen: Screen) {
        if matches!(screen, Screen::Lobby(_) | Screen::Match(_) | Screen::Join) {
            self.is_ready = Default::default();
        }
        self.stack.push(Open {
            screen,
            focus: Default::default(),
            age: 0.0,
        });
    }

    /// Leaves these open, the last on top.
    pub fn show(&mut self, screens: impl IntoIterator<Item = Screen>) {
        self.stack.clear();
        for screen in screens {
            self.open(screen);
        }
    }

    /// Closes the screens of a match that is no more. Those that led up to it stay.
    pub fn return_to_front(&mut self) {
        self.set_waiting(None);
        if self
            .stack
            .first()
            .is_none_or(|open| open.screen != Screen::Main)
        {
            self.show([Screen::Main]);
        }
    }

    /// Closes every screen but for a notice, which has yet to be read.
    pub fn enter_match(&mut self) {
        self.stack
            .retain(|open| matches!(open.screen, Screen::Notice(..)));
    }

    pub fn tell(&mut self, title: &str, words: &str) {
        self.open(Screen::Notice(title.into(), page::sentence(words)));
    }

    pub fn complain(&mut self, title: &str, words: &str) {
        self.chime("menu-error");
        self.tell(title, words);
    }

    /// Opens the screen that waits, brings it up to date, or with `None` closes it.
    pub fn set_waiting(&mut self, waiting: Option<Screen>) {
        self.stack
            .retain(|open| !matches!(open.screen, Screen::Waiting(..)));
        if let Some(screen) = waiting {
            self.open(screen);
        }
    }

    pub fn advance(&mut self, elapsed: f32) {
        if let Some(open) = self.stack.last_mut() {
            open.age += elapsed;
        }
    }

    pub fn page(&self) -> Option<Page> {
        let open = self.stack.last()?;
        let mut page = match &open.screen {
            Screen::Main => front::main(),
            &Screen::Lobby(purpose) => lobby::page(self, purpose),
            &Screen::Match(purpose) => setup::page(self, purpose),
            Screen::Mods => setup::mods(self),
            Screen::Join => online::join(self),
            Screen::Talk => online::talk(self),
            Screen::Mute => online::mute(self),
            Screen::VoteMap => online::vote_map(self),
            Screen::VoteKick => online::vote_kick(self),
            Screen::NewKey(change, typed) => online::new_key(change, typed),
            Screen::Pause => front::pause(self),
            Screen::Results(title, detail) => front::results(title, detail),
            Screen::Settings => options::index(),
            Screen::Display => options::display(self),
            Screen::Sound => options::sound(self),
            Screen::Comfort => options::comfort(self),
            &Screen::Player(seat) => options::player(self, seat),
            &Screen::Keys(set) => options::keys(self, set),
            Screen::Binding(binding) => binding.page(),
            Screen::Typing(typing) => typing.page(),
            Screen::Notice(title, words) => {
                Page::new(Layout::Dialog, title, vec![Row::button("OK", Self::close)])
                    .with_text(words)
            }
            Screen::Waiting(title, words, progress) => Page {
                progress: *progress,
                ..Page::new(
                    Layout::Dialog,
                    title,
                    vec![Row::button("Cancel", Self::back)],
                )
                .with_text(words)
            },
        };
        page.can_go_back = self.can_go_back();
        for (list, focus) in page.lists.iter_mut().zip(open.focus) {
            list.focus = focus.min(list.rows.len().saturating_sub(1));
        }
        Some(page)
    }

    /// Lets a screen that takes keys and buttons as they are have one. Returns whether it did.
    pub fn capture(&mut self, event: &Event) -> bool {
        match self.screen() {
            Some(&Screen::Binding(binding)) => binding.capture(self, event),
            Some(Screen::Typing(_)) => typing::capture(self, event),
            _ => false,
        }
    }

    fn can_go_back(&self) -> bool {
        !matches!(self.screen(), Some(Screen::Main | Screen::Results(..)))
    }

    fn back(&mut self) {
        if !self.can_go_back() {
            return;
        }
        if let Some(Screen::Waiting(..)) = self.screen() {
            self.orders.push(Order::Cancel);
        }
        self.chime("menu-back");
        self.close();
    }

    fn close(&mut self) {
        self.stack.pop();
    }

    fn chime(&mut self, name: &'static str) {
        self.chimes.push(name);
    }
}
