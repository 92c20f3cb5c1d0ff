use std::{cell::RefCell, future::poll_fn, rc::Rc, task::Poll, time::Duration};

use crate::time::Moment;

/// A conversation's virtual clock, for a handler or a check that takes time.
///
/// ```
/// # use avatar_actions_core::{testing::*, *};
/// # use std::time::Duration;
/// let mut chat = Conversation::new();
/// let clock = chat.clock();
/// chat.register(ActionDefinition::lookup("stock", "Count the stock.", move |(), _| async move {
///     clock.sleep(Duration::from_secs(3)).await;
///     Ok("12 are left.")
/// }));
/// chat.input("stock", Args::new());
/// assert_eq!(chat.stage(), Some(Stage::Running));
///
/// chat.wait(Duration::from_secs(3));
/// assert_eq!(chat.last_said(), "12 are left.");
/// ```
#[derive(Clone, Debug, Default)]
pub struct Clock(Rc<RefCell<State>>);

#[derive(Debug, Default)]
struct State {
    now: Moment,
    alarms: Vec<Moment>,
}

impl Clock {
    /// Ends when [`Conversation::wait`](super::Conversation::wait) has moved the clock this far.
    pub async fn sleep(&self, duration: Duration) {
        let until = self.0.borrow().now + duration;
        self.0.borrow_mut().alarms.push(until);
        poll_fn(|_| if self.0.borrow().now >= until { Poll::Ready(()) } else { Poll::Pending }).await;
    }

    pub(super) fn set(&self, now: Moment) {
        self.0.borrow_mut().now = now;
    }

    pub(super) fn next_alarm(&self) -> Option<Moment> {
        let State { now, alarms } = &mut *self.0.borrow_mut();
        alarms.retain(|alarm| alarm > now);
        alarms.iter().min().copied()
    }
}
