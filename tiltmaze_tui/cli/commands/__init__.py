"""The subcommands of `tiltmaze`."""
