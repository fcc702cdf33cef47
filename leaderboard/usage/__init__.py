"""How people use the site, counted from stored games for the moderators."""
