//! Which addresses the server listens on.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use anyhow::Context;
use socket2::{Domain, Socket, Type};
use tokio::net::TcpListener;

const MAIN_PORT: u16 = 8000;
const SPARE_PORT: u16 = 4000;

/// `localhost` means either, depending on the client.
const LOOPBACK: [IpAddr; 2] = [
    IpAddr::V4(Ipv4Addr::LOCALHOST),
    IpAddr::V6(Ipv6Addr::LOCALHOST),
];

/// Room for a crowd that reconnects all at once. The kernel may allow less.
const BACKLOG: i32 = 4096;

/// How often to pick another free port when the last was taken on one of the other addresses.
const FREE_PORT_RETRIES: usize = 8;

/// Listens on each of `ports` at each of `addresses`, with the defaults for a list that is empty.
pub fn bind(ports: &[u16], addresses: &[IpAddr]) -> anyhow::Result<Vec<TcpListener>> {
    let mut ports = distinct(ports);
    if ports.is_empty() {
        ports.extend(port_from_environment()?);
    }
    let addresses = distinct(addresses);
    let mut listeners = Vec::new();
    if ports.is_empty() {
        listeners.extend(bind_port(MAIN_PORT, &addresses)?);
        match bind_port(SPARE_PORT, &addresses) {
            Ok(spare) => listeners.extend(spare),
            Err(error) => tracing::warn!("{error:#}; serving on port {MAIN_PORT} alone"),
        }
    }
    for port in ports {
        let mut bound = bind_port(port, &addresses);
        if port == 0 {
            for _ in 0..FREE_PORT_RETRIES {
                bound = bound.or_else(|_| bind_port(0, &addresses));
            }
        }
        listeners.extend(bound?);
    }
    Ok(listeners)
}

fn distinct<T: Copy + PartialEq>(items: &[T]) -> Vec<T> {
    let is_first = |&(index, item): &(usize, &T)| !items[..index].contains(item);
    items
        .iter()
        .enumerate()
        .filter(is_first)
        .map(|(_, &item)| item)
        .collect()
}

fn port_from_environment() -> anyhow::Result<Option<u16>> {
    let text = std::env::var_os("PORT").unwrap_or_default();
    let text = text.to_string_lossy();
    let text = text.trim();
    if text.is_empty() {
        return Ok(None);
    }
    let port = text.parse().ok();
    port.map(Some)
        .with_context(|| format!("PORT is {text:?}, not a number from 0 to 65535"))
}

/// Listens on one port at every address. Port 0 becomes the same free port for them all.
fn bind_port(mut port: u16, chosen: &[IpAddr]) -> anyhow::Result<Vec<TcpListener>> {
    let addresses = if chosen.is_empty() { &LOOPBACK } else { chosen };
    // Alone, `::` serves IPv4 as well. Beside an IPv4 address, that would be a clash.
    let only_v6 = addresses.iter().any(IpAddr::is_ipv4);
    let mut listeners = Vec::new();
    for &ip in addresses {
        let address = SocketAddr::new(ip, port);
        match listen(address, only_v6) {
            Ok(listener) => {
                port = listener.local_addr()?.port();
                listeners.push(listener);
            }
            Err(error) if error.kind() == ErrorKind::AddrInUse => {
                anyhow::bail!(
                    "cannot listen on {address}: another program has that port (see --port)"
                )
            }
            Err(error) if chosen.is_empty() && ip.is_ipv6() => {
                tracing::warn!("cannot listen on {address}: {error}; serving IPv4 alone");
            }
            Err(error) => return Err(error).context(format!("cannot listen on {address}")),
        }
    }
    Ok(listeners)
}

fn listen(address: SocketAddr, only_v6: bool) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(only_v6)?;
    }
    // A restart need not wait for old connections to time out. On Windows it means something else.
    socket.set_reuse_address(cfg!(unix))?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    TcpListener::from_std(socket.into())
}
