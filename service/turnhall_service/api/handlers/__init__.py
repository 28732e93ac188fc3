"""A module for each file of requests in `proto/`, and a function named after each call."""
