"""What more than one actor needs. It keeps no state of a run, and imports no actor."""
