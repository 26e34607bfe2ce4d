"""What a host calls. It assembles the floors below, and passes content down to the rules."""
