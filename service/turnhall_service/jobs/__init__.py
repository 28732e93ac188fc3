"""What the service does with nobody asking: heartbeats, timeouts, bots, results and expiry."""
