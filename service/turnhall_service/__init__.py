"""The Turnhall server and its command line. Nothing in this package is a public interface."""
