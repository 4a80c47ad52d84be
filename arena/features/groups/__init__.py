"""Groups: hosts and members who share many debates, each under a name of their own there."""
