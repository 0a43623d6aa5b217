//! The other end of a webhook, on loopback.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;

use parking_lot::Mutex;
use serde_json::Value;

use super::eventually;

#[derive(Clone)]
pub enum Manner {
    Accepts,
    /// With a body that the club must never be shown.
    Fails,
    /// With this status, and a `Retry-After` of ten minutes.
    Refuses(u16),
    NeverAnswers,
    RedirectsTo(String),
    /// Says 200, and then writes until the sender hangs up.
    NeverEnds,
}

pub struct Receiver {
    pub url: String,
    manner: Arc<Mutex<Manner>>,
    events: Arc<Mutex<Vec<Value>>>,
}

impl Receiver {
    pub const SECRET_BODY: &str = "an inner secret";

    pub fn start(manner: Manner) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/hook", listener.local_addr().unwrap());
        let receiver = Self { url, manner: Mutex::new(manner).into(), events: Arc::default() };
        let (manner, events) = (receiver.manner.clone(), receiver.events.clone());
        thread::spawn(move || {
            for connection in listener.incoming().flatten() {
                let (manner, events) = (manner.lock().clone(), events.clone());
                thread::spawn(move || answer(connection, &manner, &events));
            }
        });
        receiver
    }

    pub fn turn(&self, manner: Manner) {
        *self.manner.lock() = manner;
    }

    /// The body of each request so far, whatever the answer was.
    pub fn requests(&self) -> Vec<Value> {
        self.events.lock().clone()
    }

    /// Asserts that `expected` come, each for the first time in this order.
    #[track_caller]
    pub fn expect(&self, expected: &[Value]) {
        eventually("the last event has come", || {
            self.requests().contains(expected.last().unwrap()).then_some(())
        });
        let mut seen = std::collections::HashSet::new();
        let mut firsts = self.requests();
        firsts.retain(|event| seen.insert(event["id"].to_string()));
        assert_eq!(firsts, expected);
    }
}

fn answer(mut connection: TcpStream, manner: &Manner, events: &Mutex<Vec<Value>>) -> io::Result<()> {
    let mut request = BufReader::new(connection.try_clone()?);
    let head: Vec<_> =
        request.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let mut body = vec![0; length.unwrap_or(0)];
    request.read_exact(&mut body)?;
    events.lock().push(serde_json::from_slice(&body)?);
    let mut say =
        |status: &str, rest: &str| write!(connection, "HTTP/1.1 {status}\r\nconnection: close\r\n{rest}");
    match manner {
        Manner::Accepts => say("204 No Content", "\r\n"),
        Manner::Fails => {
            say(&format!("500 {}", Receiver::SECRET_BODY), &format!("\r\n{}", Receiver::SECRET_BODY))
        }
        Manner::Refuses(status) => say(&format!("{status} No"), "retry-after: 600\r\n\r\n"),
        Manner::NeverAnswers => request.read(&mut [0]).map(drop),
        Manner::RedirectsTo(url) => say("307 Temporary Redirect", &format!("location: {url}\r\n\r\n")),
        Manner::NeverEnds => {
            say("200 OK", "\r\n")?;
            io::copy(&mut io::repeat(b'x'), &mut connection).map(drop)
        }
    }
}
