"""The default store: one database file, for one server."""
