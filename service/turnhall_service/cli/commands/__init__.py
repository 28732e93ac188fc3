"""One module for each subcommand, named after it, whose `command` is the click command."""
