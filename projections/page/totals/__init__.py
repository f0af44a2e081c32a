"""How many records a whole list has, where the site says so."""
