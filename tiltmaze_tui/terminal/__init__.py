"""What both front ends know of terminals."""
