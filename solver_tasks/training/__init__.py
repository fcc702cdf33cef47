"""Learn the advisor's weights by self-play, and fit its chances."""
