"""One running table: its loop, and how a command is decided and stored."""
