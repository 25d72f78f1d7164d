"""What can be worked out from a log, kept so that nobody has to read all of it again."""
