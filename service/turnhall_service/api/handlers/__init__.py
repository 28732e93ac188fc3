"""A module for each file of requests in `proto/`, and a function named after each call.

A handler returns its response, or the bytes of one.
"""
