"""Training of the default attributor."""
