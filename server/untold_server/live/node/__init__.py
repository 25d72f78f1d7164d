"""One server process: its tables, their listing, and what they all share."""
