"""Users: who they are, how they prove it, what they say, and how they are forgotten."""
