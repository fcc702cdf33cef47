# The task's name. It is slow work, so it goes to a queue that never runs in a web process.
COUNT_USAGE = "reviews.usage"
