"""What happened? Events, the values that they carry, and their encoding. Nothing here does I/O."""
