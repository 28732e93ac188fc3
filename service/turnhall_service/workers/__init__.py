"""What the service does with nobody asking: heartbeats, flags and bots' turns."""
