"""What serves: the web process, its threads and middleware, and the workers."""
