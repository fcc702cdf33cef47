"""Moderators' links, which admit new players where sign-up is by invitation."""
