"""What the service does with nobody asking: heartbeats, timeouts, bots' turns and expiry."""
