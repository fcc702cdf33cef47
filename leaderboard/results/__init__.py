"""What is made of one ended game: its end screen, the text to share, and a challenge."""
