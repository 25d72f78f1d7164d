"""The map knows squares and distances. Each game prices and makes its own moves."""
