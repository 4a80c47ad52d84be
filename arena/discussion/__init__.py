"""What people can do: one function per action, one transaction each, permissions included."""
