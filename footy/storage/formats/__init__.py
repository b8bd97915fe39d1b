"""Each released format as a frozen schema. Never edit one: add a version, and a migration."""
