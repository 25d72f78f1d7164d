"""Sending each audience its part of a table: patches, feed and presence."""
