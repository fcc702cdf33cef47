"""What the people who run a site write on it: a notice, their own paragraphs, and terms."""
