"""Personal tokens, with which a program acts for an account on the API and the sockets."""
