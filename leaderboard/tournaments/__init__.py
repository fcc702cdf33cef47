"""A contest on several deals, which each player begins in their own time. Scores add up."""
