"""What each command does. It comes back as a Reply, which only the controller carries out."""
