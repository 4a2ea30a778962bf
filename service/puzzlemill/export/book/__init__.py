"""A book for sale: its description, its trim, its chapters' openings and its assembly."""
