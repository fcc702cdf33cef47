"""Learn the advisor's weights from nothing, by self-play."""
