"""What is known of human languages: their commonest words, and which of them a page is in."""
