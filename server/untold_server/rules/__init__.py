"""The referee. Pure: no I/O, clock or randomness of its own."""
