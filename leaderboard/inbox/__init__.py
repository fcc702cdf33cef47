"""What has happened that a player would want to hear of."""
