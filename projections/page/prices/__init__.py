"""Which of the sums on a page is the price."""
