"""What the scripts need to set optree up on this system, and on Windows under Wine."""
