//! A PgBouncer before the test's Postgres.

use std::fs;
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};

use super::{Database, eventually};

pub struct PgBouncer {
    /// The database's URL by way of the pooler.
    pub url: String,
    process: Child,
}

impl PgBouncer {
    /// All but `settings` is as by default. Files in them are in the database's folder.
    pub fn before(database: &Database, settings: &str) -> Self {
        let target = database.url.split(['@', '/']).nth(3).unwrap();
        let (host, port) = target.split_once(':').unwrap();
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let folder = database.folder.path();
        let file = format!(
            "[databases]\n* = host={host} port={port}\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {}\n\
             unix_socket_dir =\nauth_type = trust\nauth_file = users.txt\n{settings}\n",
            address.port()
        );
        fs::write(folder.join("pgbouncer.ini"), file).unwrap();
        fs::write(folder.join("users.txt"), "\"spielleiter\" \"\"\n").unwrap();
        // It refuses to run as root.
        let script = r#"[ "$(id -u)" != 0 ] || { chmod -R a+rX .; set -- -u nobody; }; exec pgbouncer -q "$@" pgbouncer.ini"#;
        let process =
            Command::new("sh").args(["-c", script]).current_dir(folder).stdin(Stdio::null()).spawn();
        let mut pooler =
            Self { url: database.url.replace(target, &address.to_string()), process: process.unwrap() };
        eventually("PgBouncer listens", || {
            assert!(pooler.process.try_wait().unwrap().is_none(), "PgBouncer has ended");
            TcpStream::connect(address).ok()
        });
        pooler
    }
}

impl Drop for PgBouncer {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
