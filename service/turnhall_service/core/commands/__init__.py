"""All that can be asked of a match. Each command rules on itself, and changes nothing."""
