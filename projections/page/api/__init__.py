"""Reading what a site says about itself to programs."""
