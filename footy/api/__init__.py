"""The public functions: each joins the files to the maths, and backs one command."""
