use super::{El, el};

/// A stroked path on a grid of 24. It is inline, since a strict CSP refuses images in a stylesheet.
#[derive(Clone, Copy)]
pub(crate) struct Icon(pub &'static str);

impl Icon {
    pub const ALERT: Self = Self("M12 7.5v5m0 3.5v.5M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0");
    pub const CHECK: Self = Self("m5 12.5 4.5 4.5L19 7.5");
    pub const CLOCK: Self = Self("M12 8v4l2.5 2M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0");
    pub const CROSS: Self = Self("m7 7 10 10M17 7 7 17");
    pub const LIST: Self = Self("m4 7 2 2 3-4m-5 12 2 2 3-4m4-8h7m-7 10h7");
    pub const PENCIL: Self = Self("m14 6 4 4M4 20l1-5L16 4l4 4L9 19z");
    pub const PLUS: Self = Self("M12 5v14m-7-7h14");
    pub const QUESTION: Self = Self("M8.5 9a3.5 3.5 0 1 1 5 3.2c-1 .5-1.5 1-1.5 2.3m0 3.5v.5");
    pub const SEND: Self = Self("M12 19V5m-6 6 6-6 6 6");
    pub const SPINNER: Self = Self("M12 4a8 8 0 1 0 8 8");

    pub fn el(self) -> El {
        // Presentation attributes, so that it looks right without the stylesheet too.
        el("svg", "ava-icon")
            .attr("aria-hidden", "true")
            .attr("viewBox", "0 0 24 24")
            .attr("width", "18")
            .attr("height", "18")
            .attr("fill", "none")
            .attr("stroke", "currentColor")
            .attr("stroke-width", "2")
            .key(self.0)
            .child(el("path", "").attr("d", self.0))
    }
}
