"""`turnhall dev`: one match of a game that is being written, with every seat in one page."""
