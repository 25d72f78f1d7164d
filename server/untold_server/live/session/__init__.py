"""One client's connection: its frames, its key, its join and its rate limits."""
