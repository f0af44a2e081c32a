"""What an operator does to a site, by a command, in the studio or from Python."""
