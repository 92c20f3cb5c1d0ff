use web_sys::{AbortController, AbortSignal};

use super::IS_BROWSER;
use crate::ActionContext;

/// Gives an [`ActionContext`] the browser's abort signal.
pub trait AbortSignalExt {
    /// A signal that aborts when the run's time is up. Outside a browser, as in a test, there is none.
    ///
    /// Pass it to each request: `Request::post(url).abort_signal(cx.signal().as_ref())`.
    fn signal(&self) -> Option<AbortSignal>;
}

impl AbortSignalExt for ActionContext {
    fn signal(&self) -> Option<AbortSignal> {
        let controller = IS_BROWSER.then(AbortController::new)?.ok()?;
        let signal = controller.signal();
        self.on_abort(move || controller.abort());
        Some(signal)
    }
}
