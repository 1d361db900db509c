"""A room's score book: its results and seasons, and every figure that follows from them."""
