"""A view turns one kind of result into blocks. It prints nothing."""
