"""What both games' tacticians share, and what they are used for."""
