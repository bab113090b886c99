//! Whether a window can be seen, so that one that cannot is not drawn.
//!
//! Each system says it differently. macOS and X11 report a covered window as occluded. Windows gives a minimised one no
//! size, and Wayland withholds its frames, so neither needs anything here. On X11 a window that is minimised or on
//! another workspace is unmapped, which winit does not report, so the server is asked.

use winit::event::WindowEvent;
use winit::window::Window;

pub struct Visibility {
    focused: bool,
    occluded: bool,
    put_away: bool,
    #[cfg(target_os = "linux")]
    x11: Option<x11::Mapping>,
}

impl Visibility {
    #[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
    pub fn new(window: &Window) -> Self {
        Self {
            focused: true,
            occluded: false,
            put_away: false,
            #[cfg(target_os = "linux")]
            x11: x11::Mapping::of(window),
        }
    }

    pub fn is_focused(&self) -> bool {
        self.focused
    }

    pub fn is_hidden(&self) -> bool {
        self.occluded || self.put_away
    }

    pub fn event(&mut self, event: &WindowEvent) {
        match *event {
            WindowEvent::Occluded(occluded) => (self.occluded, self.put_away) = (occluded, false),
            WindowEvent::Focused(focused) => (self.focused, self.put_away) = (focused, false),
            _ => {}
        }
    }

    /// Asks the system. A window that is put away loses the focus first, so a focused one is spared the round trip.
    pub fn refresh(&mut self, window: &Window) {
        self.put_away = !self.focused && self.is_put_away(window);
    }

    fn is_put_away(&self, window: &Window) -> bool {
        #[cfg(target_os = "linux")]
        if let Some(x11) = &self.x11 {
            return x11.is_unmapped();
        }
        window.is_minimized() == Some(true)
    }
}

#[cfg(target_os = "linux")]
mod x11 {
    use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
    use x11rb::protocol::xproto::{ConnectionExt, MapState};
    use x11rb::rust_connection::RustConnection;

    pub struct Mapping {
        connection: RustConnection,
        window: u32,
    }

    impl Mapping {
        /// `None` on Wayland.
        pub fn of(window: &winit::window::Window) -> Option<Self> {
            let RawWindowHandle::Xlib(handle) = window.window_handle().ok()?.as_raw() else { return None };
            Some(Self { connection: x11rb::connect(None).ok()?.0, window: handle.window.try_into().ok()? })
        }

        pub fn is_unmapped(&self) -> bool {
            let attributes =
                self.connection.get_window_attributes(self.window).ok().and_then(|asked| asked.reply().ok());
            attributes.is_some_and(|attributes| attributes.map_state != MapState::VIEWABLE)
        }
    }
}
