"""What travels between an Untold Table server and its clients."""
