"""Sharing a server online through a Cloudflare quick tunnel."""
