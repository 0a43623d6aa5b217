//! The command `tournament`.

use std::io::Write;
use std::net::SocketAddr;
use std::time::Duration;

use tokio::runtime::{Builder, Runtime};

use super::logging::show_warnings;
use super::output::say;
use super::{Server, progress, shutdown};
use crate::arena::{self, League, Request, TournamentArguments};
use crate::table::{Problem, random_bytes};

/// The live page rests between its looks, and must get the final table.
const LAST_LOOK: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub(super) struct Tournament {
    #[command(flatten)]
    arguments: TournamentArguments,
    /// Where its games are kept. The same command on the same database goes on where it was
    #[arg(long, value_name = "URL", default_value = "sqlite:tournament.db")]
    database: String,
    /// The address of the live page; port 0 takes any that is free
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:0", value_parser = super::flags::address)]
    listen: SocketAddr,
    /// The pause between two messages to an exec: bot; 0 is fastest, if the bot can take it
    #[arg(long, value_name = "MS", default_value_t = crate::contest::DEFAULT_GAP_MS, value_parser = clap::value_parser!(u16).range(..=1000))]
    contest_gap_ms: u16,
    /// Print the tournament as JSON, as the API has it
    #[arg(long)]
    json: bool,
    /// Print the standings as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Keep the live page and its replays up after the end, until Ctrl-C
    #[arg(long)]
    stay: bool,
}

impl Tournament {
    /// Only the result goes to standard output.
    pub(super) fn run(self) -> Result<(), String> {
        let request = Request::read(&self.arguments)?;
        show_warnings();
        super::files::raise_limit();
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build();
        let runtime = runtime.map_err(|error| format!("cannot start: {error}"))?;
        let server = runtime.block_on(self.start_server())?;
        let outcome = self.hold(&runtime, &server, request);
        runtime.block_on(server.stop());
        match outcome.map_err(|problem| problem.cause.unwrap_or(problem.detail))? {
            true => Ok(()),
            false => Err("stopped before the end; the same command goes on from here".into()),
        }
    }

    /// Nobody knows its admin key, so visitors can only watch.
    async fn start_server(&self) -> Result<Server, String> {
        let signal = shutdown::signal().map_err(|error| format!("cannot listen for signals: {error}"))?;
        let flags = [
            format!("--database={}", self.database),
            format!("--listen={}", self.listen),
            format!("--contest-gap-ms={}", self.contest_gap_ms),
            format!("--admin-key={}", hex::encode(random_bytes().map_err(|problem| problem.detail)?)),
            "--contest-listen=127.0.0.1:0".into(),
            "--closed".into(),
        ];
        let server = Server::start(flags).await.map_err(|error| error.to_string())?;
        let stopping = server.stopping();
        tokio::spawn(async move {
            signal.await;
            stopping.cancel();
        });
        Ok(server)
    }

    /// Gives whether it has come to its end.
    fn hold(&self, runtime: &Runtime, server: &Server, request: Request) -> Result<bool, Problem> {
        let venue = server
            .venue(runtime.handle().clone())
            .ok_or_else(|| Problem::internal("the TCP door is shut"))?;
        let league = runtime.block_on(League::enter(venue, request))?;
        tell(&format!("Watch it at {}/{}", server.url(), league.page));
        match &league.summary {
            summary if summary.finished_at.is_some() => {
                tell("This tournament is over. For a new one, give it another --name.")
            }
            summary if summary.played > 0 => {
                tell(&format!("Going on after {} of {} games.", summary.played, summary.total))
            }
            summary => tell(&format!("Beginning with the first of {} games.", summary.total)),
        }

        let bar = progress::bar(league.summary.total.into());
        let played = league.play(|games| bar.set_position(games));
        bar.finish_and_clear();
        league.faults().for_each(|paragraph| tell(&format!("\n{paragraph}")));
        played?;

        let tournament = runtime.block_on(league.tournament())?;
        tell("");
        match self {
            Self { json: true, .. } => say(&serde_json::to_string(&tournament)?),
            Self { csv: true, .. } => _ = std::io::stdout().write_all(&tournament.csv()?),
            _ => say(&arena::table(&tournament)),
        }
        let stopping = server.stopping();
        if self.stay && !stopping.is_cancelled() {
            tell("\nThe page stays up until Ctrl-C.");
            runtime.block_on(stopping.cancelled());
        } else if server.has_had_visitors() {
            runtime.block_on(async { stopping.run_until_cancelled(tokio::time::sleep(LAST_LOOK)).await });
        }
        Ok(tournament.summary.finished_at.is_some())
    }
}

fn tell(text: &str) {
    let _ = writeln!(std::io::stderr(), "{text}");
}
