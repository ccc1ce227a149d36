//! How long an open-ended job runs.

use std::time::Duration;

/// When an estimate or a search stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budget {
    /// After this much wall time. The result then depends on the machine.
    Time(Duration),
    /// After this many draws or steps. The result then depends only on the seed.
    Count(u64),
}
