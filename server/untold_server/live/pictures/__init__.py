"""Map images and portraits: taken in once, stored without loss, and served under fog."""
