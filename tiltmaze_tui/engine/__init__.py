"""The rules of both games, as pure steps over one input byte."""
