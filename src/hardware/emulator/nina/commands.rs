//! The commands of the module's firmware, version 1.5.0, on the mock network.

use std::time::Duration;

use touchmove_logic::Link;

use super::sockets::{NO_SOCKET, Peer, Sockets};
use crate::board::device::{Event, Network};

const JOIN_OPEN: u8 = 0x10;
const JOIN_WITH_KEY: u8 = 0x12;
const SET_ADDRESS: u8 = 0x14;
const SET_POWER_MODE: u8 = 0x17;
const OPEN_ACCESS_POINT: u8 = 0x18;
const OPEN_SECURED_ACCESS_POINT: u8 = 0x19;
const SET_DEBUG: u8 = 0x1a;
const GET_NAME_SERVERS: u8 = 0x1e;
const GET_REASON: u8 = 0x1f;
const GET_STATUS: u8 = 0x20;
const GET_ADDRESSES: u8 = 0x21;
const GET_MAC: u8 = 0x22;
const GET_SSID: u8 = 0x23;
const GET_BSSID: u8 = 0x24;
const GET_RSSI: u8 = 0x25;
const GET_ENCRYPTION: u8 = 0x26;
const LIST_NETWORKS: u8 = 0x27;
const START_SERVER: u8 = 0x28;
const GET_SERVER_STATE: u8 = 0x29;
const IS_DATA_SENT: u8 = 0x2a;
const AVAILABLE: u8 = 0x2b;
const READ_BYTE: u8 = 0x2c;
const CONNECT: u8 = 0x2d;
const CLOSE: u8 = 0x2e;
const GET_CLIENT_STATE: u8 = 0x2f;
const DISCONNECT: u8 = 0x30;
const GET_LISTED_RSSI: u8 = 0x32;
const GET_LISTED_ENCRYPTION: u8 = 0x33;
const LOOK_UP: u8 = 0x34;
const GET_LOOKED_UP: u8 = 0x35;
const SCAN_NETWORKS: u8 = 0x36;
const GET_VERSION: u8 = 0x37;
const GET_PEER: u8 = 0x3a;
const GET_TIME: u8 = 0x3b;
const GET_LISTED_BSSID: u8 = 0x3c;
const GET_LISTED_CHANNEL: u8 = 0x3d;
const PING: u8 = 0x3e;
const GET_SOCKET: u8 = 0x3f;
const WRITE: u8 = 0x44;
const READ: u8 = 0x45;
const SET_PIN_MODE: u8 = 0x50;
const ANALOG_WRITE: u8 = 0x52;
const DIGITAL_READ: u8 = 0x53;
const ANALOG_READ: u8 = 0x54;

// The kinds of socket that are emulated. UDP is not.
const TCP: u8 = 0;
const TLS: u8 = 2;
const BEARSSL: u8 = 4;
const ESTABLISHED: u8 = 4;
const WPA2: u8 = 4;

const HOME_NETWORK: &[u8] = b"touchmove";
const MAC: [u8; 6] = [1, 0, 0, 0, 0, 2];
const RSSI: i32 = -50;
/// Names are given addresses from this range, which is set aside for documentation.
const NAMED_HOSTS: [u8; 3] = [192, 0, 2];

pub fn has_long_parameters(code: u8) -> bool {
    code & 0xf0 == 0x40
}

pub fn has_long_result(code: u8) -> bool {
    code == READ
}

/// What `WiFi.status()` gives.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Idle = 0,
    Searching = 1,
    Connected = 3,
    Failed = 4,
    Lost = 5,
    Disconnected = 6,
    Listening = 7,
}

pub struct Radio {
    pub network: Network,
    pub sockets: Sockets,
    status: Status,
    ssid: Vec<u8>,
    /// The names that have been looked up, and the address of the latest.
    hosts: Vec<String>,
    looked_up: [u8; 4],
}

impl Default for Radio {
    fn default() -> Self {
        Self::on(Network::default())
    }
}

impl Radio {
    pub fn on(network: Network) -> Self {
        let (sockets, ssid, hosts) = Default::default();
        Self { network, sockets, status: Status::Idle, ssid, hosts, looked_up: [0xff; 4] }
    }

    pub fn reset(&mut self, now: Duration, events: &mut Vec<Event>) {
        self.disconnect(now, events);
        *self = Self::on(std::mem::take(&mut self.network));
    }

    /// The results of a command, or `None` if it is not emulated.
    pub fn obey(
        &mut self,
        code: u8,
        parameters: &[&[u8]],
        now: Duration,
        events: &mut Vec<Event>,
    ) -> Option<Vec<Vec<u8>>> {
        self.follow_link(now);
        self.sockets.receive(&mut self.network, now, events);
        let bytes = |index: usize| parameters.get(index).copied().unwrap_or_default();
        let text = |index: usize| String::from_utf8_lossy(bytes(index)).into_owned();
        let number = |index: usize| bytes(index).first().copied().unwrap_or(0);
        let (socket, done) = (number(0), vec![1]);
        Some(vec![match code {
            JOIN_OPEN..=JOIN_WITH_KEY => {
                // The module drops its access point by itself, but only as the join begins.
                self.network.join(now, events);
                self.network.close_access_point(now, events);
                (self.status, self.ssid) = (Status::Searching, bytes(0).to_vec());
                done
            }
            OPEN_ACCESS_POINT | OPEN_SECURED_ACCESS_POINT => {
                let password = if code == OPEN_ACCESS_POINT { String::new() } else { text(1) };
                self.network.leave();
                self.network.open_access_point(&text(0), &password, now, events);
                (self.status, self.ssid) = (Status::Listening, bytes(0).to_vec());
                done
            }
            DISCONNECT => {
                self.disconnect(now, events);
                done
            }
            SET_ADDRESS..=SET_POWER_MODE | SET_DEBUG | IS_DATA_SENT | SCAN_NETWORKS | SET_PIN_MODE..=ANALOG_WRITE => {
                done
            }
            GET_STATUS => vec![self.status as u8],
            GET_VERSION => b"1.5.0\0".to_vec(),
            GET_ADDRESSES => return Some(self.addresses().map(Vec::from).into()),
            GET_NAME_SERVERS => return Some(vec![self.addresses()[2].into(); 2]),
            GET_MAC | GET_BSSID | GET_LISTED_BSSID => MAC.into(),
            GET_SSID => self.ssid.iter().copied().take(32).collect(),
            LIST_NETWORKS => return Some(self.network.is_wifi_up().then(|| HOME_NETWORK.into()).into_iter().collect()),
            GET_RSSI | GET_LISTED_RSSI => RSSI.to_le_bytes().into(),
            GET_ENCRYPTION | GET_LISTED_ENCRYPTION => vec![WPA2],
            GET_LISTED_CHANNEL => vec![1],
            GET_REASON | DIGITAL_READ => vec![0],
            ANALOG_READ => vec![0; 2],
            // A time that the network has not told it is 0.
            GET_TIME => vec![0; 4],
            PING => (if self.status == Status::Connected { 1_i16 } else { -1 }).to_le_bytes().into(),
            LOOK_UP => vec![self.look_up(text(0), now, events).into()],
            GET_LOOKED_UP => self.looked_up.into(),
            GET_SOCKET => vec![self.sockets.first_free()],
            START_SERVER if parameters.last() == Some(&&[TCP][..]) => {
                vec![self.sockets.listen(number(parameters.len().checked_sub(2)?)).into()]
            }
            CONNECT => return self.connect(parameters, now, events),
            GET_SERVER_STATE => vec![self.sockets.is_listening(socket).into()],
            GET_CLIENT_STATE => vec![if self.sockets.is_connected(socket) { ESTABLISHED } else { 0 }],
            GET_PEER => return Some(vec![vec![192, 168, 4, 2], vec![0, 80]]),
            AVAILABLE if !self.sockets.is_listening(socket) => self.sockets.available(socket).to_le_bytes().into(),
            AVAILABLE if matches!(self.status, Status::Connected | Status::Listening) => vec![self.sockets.accept(), 0],
            AVAILABLE => vec![NO_SOCKET, 0],
            READ_BYTE => vec![self.sockets.read(socket, 1, number(1) != 0).pop().unwrap_or(0xff)],
            READ => self.sockets.read(socket, u16::from_le_bytes(*bytes(1).first_chunk()?).into(), false),
            WRITE => self.sockets.write(socket, bytes(1), &mut self.network, now, events).to_le_bytes().into(),
            CLOSE => {
                self.sockets.close(socket);
                done
            }
            _ => return None,
        }])
    }

    fn follow_link(&mut self, now: Duration) {
        self.status = match (self.status, self.network.link(now)) {
            (Status::Searching, Link::Up) => Status::Connected,
            (Status::Searching, Link::Down) => Status::Failed,
            (Status::Connected, Link::Down) => Status::Lost,
            (status, _) => status,
        };
    }

    fn disconnect(&mut self, now: Duration, events: &mut Vec<Event>) {
        self.network.close_access_point(now, events);
        self.network.leave();
        self.status = Status::Disconnected;
    }

    /// Its own address, the mask and the gateway.
    fn addresses(&self) -> [[u8; 4]; 3] {
        match self.status {
            Status::Connected => [[192, 168, 1, 2], [255, 255, 255, 0], [192, 168, 1, 1]],
            Status::Listening => [[192, 168, 4, 1], [255, 255, 255, 0], [192, 168, 4, 1]],
            _ => [[0; 4]; 3],
        }
    }

    fn look_up(&mut self, host: String, now: Duration, events: &mut Vec<Event>) -> bool {
        self.looked_up = [0xff; 4];
        if self.network.link(now) != Link::Up {
            // Without a network this is as far as a connection gets, so it is the one that is seen to be refused.
            return self.network.connect(now, events);
        }
        let index = self.hosts.iter().position(|known| *known == host).unwrap_or_else(|| {
            self.hosts.truncate(253);
            self.hosts.push(host);
            self.hosts.len() - 1
        });
        self.looked_up = [NAMED_HOSTS[0], NAMED_HOSTS[1], NAMED_HOSTS[2], index as u8 + 1];
        true
    }

    fn connect(&mut self, parameters: &[&[u8]], now: Duration, events: &mut Vec<Event>) -> Option<Vec<Vec<u8>>> {
        let (name, rest) = parameters.split_at_checked(usize::from(parameters.len() > 4))?;
        let [&[a, b, c, d], &[port_high, port_low], &[socket], &[kind @ (TCP | TLS | BEARSSL)], ..] = *rest else {
            return None;
        };
        let looked_up = self.hosts.get(usize::from(d).wrapping_sub(1)).filter(|_| [a, b, c] == NAMED_HOSTS).cloned();
        let named = name.first().filter(|name| !name.is_empty()).map(|name| String::from_utf8_lossy(name).into_owned());
        let host = named.or(looked_up).unwrap_or_else(|| format!("{a}.{b}.{c}.{d}"));
        let peer = Peer { host, port: u16::from_be_bytes([port_high, port_low]), tls: kind != TCP };
        let is_connected = self.network.connect(now, events) && self.sockets.open(socket, peer);
        Some(if is_connected { vec![vec![1]] } else { Vec::new() })
    }
}
