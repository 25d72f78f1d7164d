"""Running tables: the loop that decides, stores and tells. No sockets here."""
