"""Menus, help, history and the campaign map as data, and the router that holds them above the game."""
