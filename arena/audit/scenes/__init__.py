"""Generated debates that the command line, web and browser checks all read."""
