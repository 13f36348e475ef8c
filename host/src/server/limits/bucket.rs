//! Allowances that refill at a steady rate.

use std::time::Duration;

use tokio::time::Instant;

use crate::server::refusal::{Code, Refusal};

/// A client may send this many seconds' worth of events at once.
const EVENT_BURST: Duration = Duration::from_secs(10);

/// Bounds the CPU that a client can take with messages that are very large, or are not events.
const BYTES_A_SECOND: u32 = 4 << 20;
const BYTE_BURST: Duration = Duration::from_secs(8);

/// A token bucket, kept as the time at which it will be full again.
#[derive(Debug)]
pub struct Bucket {
    /// Tokens a second; 0 for a bucket that never empties.
    rate: u32,
    /// How long it takes to fill from empty.
    depth: Duration,
    full_at: Instant,
}

impl Bucket {
    fn new(rate: u32, depth: Duration) -> Self {
        let full_at = Instant::now();
        Self {
            rate,
            depth,
            full_at,
        }
    }

    pub fn for_events(rate: u32) -> Self {
        Self::new(rate, EVENT_BURST)
    }

    pub fn for_bytes() -> Self {
        Self::new(BYTES_A_SECOND, BYTE_BURST)
    }

    /// Takes the token for one event, if there is one.
    pub fn take(&mut self) -> Result<(), Refusal> {
        let now = Instant::now();
        let full_at = self.full_after(1, now);
        if full_at > now + self.depth {
            let message = format!("more than {} events a second", self.rate);
            return Err(Refusal::new(Code::RateLimited, message));
        }
        self.full_at = full_at;
        Ok(())
    }

    /// Takes tokens for bytes that have been read. If that leaves a debt, says when it is paid off.
    pub fn charge(&mut self, tokens: usize) -> Option<Instant> {
        let now = Instant::now();
        self.full_at = self.full_after(tokens, now);
        if self.full_at <= now + self.depth {
            return None;
        }
        super::reached("bytes", "a client is read more slowly");
        Some(self.full_at - self.depth)
    }

    fn full_after(&self, tokens: usize, now: Instant) -> Instant {
        let refill = Duration::from_secs(tokens as u64).checked_div(self.rate);
        self.full_at.max(now) + refill.unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drain(bucket: &mut Bucket) -> usize {
        (0..5000).filter(|_| bucket.take().is_ok()).count()
    }

    #[tokio::test(start_paused = true)]
    async fn gives_a_burst_and_then_the_rate() {
        let mut bucket = Bucket::for_events(100);
        assert_eq!(drain(&mut bucket), 1000);
        assert_eq!(bucket.take().unwrap_err().code, Code::RateLimited);
        tokio::time::advance(Duration::from_millis(250)).await;
        assert_eq!(drain(&mut bucket), 25);
        tokio::time::advance(Duration::from_secs(3600)).await;
        assert_eq!(drain(&mut bucket), 1000);
    }

    #[test]
    fn a_rate_of_zero_is_no_limit() {
        assert_eq!(drain(&mut Bucket::for_events(0)), 5000);
    }

    #[tokio::test(start_paused = true)]
    async fn a_debt_is_paid_off_at_the_rate() {
        let mut bucket = Bucket::new(10, Duration::from_secs(1));
        assert_eq!(bucket.charge(10), None);
        let paid_at = Instant::now() + Duration::from_secs(2);
        assert_eq!(bucket.charge(20), Some(paid_at));
        tokio::time::sleep_until(paid_at).await;
        assert_eq!(bucket.charge(0), None);
    }
}
