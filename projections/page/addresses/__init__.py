"""What URLs and links say by themselves."""
