"""The app around `dtcore`: each user's state, the parts that pages are made of, and the command line."""
