"""What is known of a site, as JSON. The commands print it, and the studio shows it."""
