"""Builds each request. These functions become the methods of both clients."""
