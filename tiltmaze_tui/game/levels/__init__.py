"""Which levels are being played: playlists, par and the daily."""
