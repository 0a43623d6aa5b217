//! The process's limit on open files, and how the two doors share it.

/// For the database, the log, replays, webhooks, and contest clients that are being turned away.
const OTHER_FILES: usize = 256;

/// Each stream is an open file, and the usual soft limit of 1,024 is far below `--max-streams`.
pub(super) fn raise_limit() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let maximum = getrlimit(Resource::Nofile).maximum;
        // Where it cannot be raised, the server works within the limit that it has.
        let _ = setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum });
    }
}

/// How many connections HTTP may have, and how many of the `wanted` ones the contest's door.
pub(super) fn share(wanted: usize) -> (usize, usize) {
    #[cfg(unix)]
    let limit = rustix::process::getrlimit(rustix::process::Resource::Nofile).current;
    #[cfg(not(unix))]
    let limit = None::<u64>;
    let limit = limit.and_then(|limit| limit.try_into().ok()).unwrap_or(usize::MAX);
    let sockets = limit - OTHER_FILES.min(limit / 2);
    let contest = wanted.min(sockets / 2);
    if contest < wanted {
        tracing::warn!(
            contest,
            "the limit on open files allows fewer clients than --contest-max-connections"
        );
    }
    (sockets - contest, contest)
}
