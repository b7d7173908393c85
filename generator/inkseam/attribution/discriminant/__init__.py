"""The default attributor."""
