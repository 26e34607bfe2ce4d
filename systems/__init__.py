"""The rules, a module per topic. `plugins` lists them in order."""
