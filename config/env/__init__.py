"""What the settings read from the environment and the machine."""
