"""The `senselink` command."""
