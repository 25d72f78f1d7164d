"""Replay and recap: the log read again, through the same filters as live play."""
