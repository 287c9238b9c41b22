"""The programs that Passlight is held against. Each runs in a process of its own."""
