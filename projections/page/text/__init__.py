"""Words, numbers and dates, apart from any markup."""
