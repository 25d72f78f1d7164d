"""The edge: the socket, the GET routes and their limits."""
