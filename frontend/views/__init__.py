"""Every page, composed from the apps below."""
