"""Senses, rewards and scripts for levels with a map or any of its mechanics. docs/maps.md describes them."""
