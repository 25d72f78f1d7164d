"""Pictures drawn by code, for the demo and the starter adventures."""
