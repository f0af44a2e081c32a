"""What next? Six actors, which hear each other only through the log and touch the world only through ports."""
