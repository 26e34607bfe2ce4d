"""Files in and out, and sentences: creatures, stat blocks, maps, scenarios, saves and messages."""
