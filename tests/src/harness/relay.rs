//! A UDP relay on loopback that makes a real link as bad as a simulated one.

use std::collections::{BTreeMap, HashMap};
use std::net::{SocketAddr, UdpSocket};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use fastrand::Rng;

use super::Conditions;

/// The most that an IPv4 packet of 1,280 bytes carries. Anything larger is dropped.
const LARGEST: usize = 1280 - 28;

pub struct Relay {
    pub address: SocketAddr,
    conditions: Arc<Mutex<Conditions>>,
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Relay {
    pub fn to(server: SocketAddr, conditions: Conditions) -> Self {
        let front = socket();
        let address = front.local_addr().unwrap();
        let conditions = Arc::new(Mutex::new(conditions));
        let stop = Arc::<AtomicBool>::default();
        let shared = (Arc::clone(&conditions), Arc::clone(&stop));
        let thread = thread::spawn(move || relay(&front, server, &shared.0, &shared.1));
        Self {
            address,
            conditions,
            stop,
            thread: Some(thread),
        }
    }

    pub fn set_loss(&self, loss: f64) {
        self.conditions.lock().unwrap().loss = loss;
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        self.thread.take().map(JoinHandle::join);
    }
}

fn socket() -> Arc<UdpSocket> {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_nonblocking(true).unwrap();
    Arc::new(socket)
}

fn relay(
    front: &Arc<UdpSocket>,
    server: SocketAddr,
    conditions: &Mutex<Conditions>,
    stop: &AtomicBool,
) {
    let mut rng = Rng::with_seed(1);
    let mut buffer = [0; 65_536];
    let mut count = 0;
    // Each client reaches the server from a socket of its own.
    let mut backs = HashMap::new();
    let mut queue = BTreeMap::new();
    while !stop.load(Ordering::Relaxed) {
        let mut carry = |bytes: &[u8], from: &Arc<UdpSocket>, to: SocketAddr| {
            if let Some(delay) = conditions
                .lock()
                .unwrap()
                .roll(&mut rng)
                .filter(|_| bytes.len() <= LARGEST)
            {
                count += 1;
                queue.insert(
                    (Instant::now() + delay, count),
                    (bytes.to_vec(), Arc::clone(from), to),
                );
            }
        };
        while let Ok((length, client)) = front.recv_from(&mut buffer) {
            carry(
                &buffer[..length],
                backs.entry(client).or_insert_with(socket),
                server,
            );
        }
        for (&client, back) in &backs {
            while let Ok(length) = back.recv(&mut buffer) {
                carry(&buffer[..length], front, client);
            }
        }
        while let Some(due) = queue
            .first_entry()
            .filter(|first| first.key().0 <= Instant::now())
        {
            let (bytes, from, to) = due.remove();
            // A full socket loses the packet, as a router would.
            _ = from.send_to(&bytes, to);
        }
        thread::sleep(Duration::from_millis(1));
    }
}
