//! `Debug` for the types that have nothing to show, or only a user's values.

use std::fmt;

macro_rules! by_name_alone {
    ($($name:ident),+) => {$(
        impl fmt::Debug for crate::$name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    )+};
}

by_name_alone!(ActionFlowHandle, AvatarHandle, Backend, Detail, InPageBackend, Registration, TransportEvents);
#[cfg(feature = "ag-ui")]
by_name_alone!(AgUiBackend);
#[cfg(feature = "voice")]
by_name_alone!(SpeechServices, VoiceHandle);
